/** What was found in one contact's part of a list. */
export interface Content {
  /** The part that should hold addresses. */
  value: string;
  hasPhone?: boolean;
  /** Why some of it cannot be read. */
  problem?: string | undefined;
}

export interface Entry extends Content {
  line: number;
  /** As it was written, from `line` on. */
  text: string;
}
