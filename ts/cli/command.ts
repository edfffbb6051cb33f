/** What a command declares. Its parsing and its help both come from this. */

export interface Flag {
  /** What the help calls its value. A flag without one is a switch. */
  value?: string;
  required?: true;
  multiple?: true;
  help: string;
}

type Value<F> = F extends { multiple: true } ? string[] : F extends { value: string } ? string : boolean;

export type Values<Flags> = {
  [Name in keyof Flags]: Value<Flags[Name]> | (Flags[Name] extends { required: true } ? never : undefined);
};

export interface Output {
  isJson: boolean;
  /** Prints `data` under `--json`, and otherwise `text`. */
  result(data: object, text: string): void;
  /** Logs a problem that a server outlives. */
  warn(error: unknown): void;
  /** Logs what a server's operator should change. */
  advise(advice: string): void;
}

export interface Command<Flags = Record<string, Flag>> {
  summary: string;
  details: string;
  /** It runs until it is stopped, so what it prints is a log, which it can do without. */
  isServer?: true;
  /** The names of its operands, all of which are required. */
  operands: readonly string[];
  flags: Flags;
  /** Resolves to the exit code, or to nothing for success. */
  run(operands: string[], flags: Values<Flags>, output: Output): Promise<number | undefined>;
}

export function command<const Flags extends Record<string, Flag>>(definition: Command<Flags>): Command {
  return definition as Command;
}
