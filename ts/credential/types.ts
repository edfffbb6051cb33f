/** Schemas and policies as users write them, and what TypeScript infers from them. */

/**
 * What an attribute holds. A number is the width in bits of an unsigned integer, an array lists the choices of an
 * enumeration, and `{ string }` is the most bytes of UTF-8 in a string.
 */
export type AttributeType =
  number | `uint${8 | 16 | 32 | 64}` | 'boolean' | 'date' | readonly string[] | { readonly string: number };

/** The attributes of a key's credentials, by name. */
export type Schema = { readonly [name: string]: AttributeType };

/** A value of any attribute. A date is a string like `2008-02-29`. */
export type AttributeValue = number | bigint | boolean | string;

/** The whole numbers below `N`. */
export type Below<N, Found extends number[] = []> = Found['length'] extends N
  ? Found[number]
  : Below<N, [...Found, Found['length']]>;

/** What an attribute of type `T` takes. An integer is a number or a bigint. */
export type ValueIn<T> = T extends number | `uint${number}`
  ? number | bigint
  : T extends 'boolean'
    ? boolean
    : T extends readonly (infer Choice extends string)[]
      ? Choice
      : string;

/** What an attribute of type `T` gives back. An integer is a number up to 53 bits, and a bigint beyond. */
export type ValueOut<T> = number extends T
  ? ValueIn<T>
  : T extends Below<54> | `uint${8 | 16 | 32}`
    ? number
    : T extends number | 'uint64'
      ? bigint
      : ValueIn<T>;

/** A value for each attribute, as `request()` and `issue()` take them. */
export type AttributesIn<S extends Schema = Schema> = { readonly [Name in keyof S]: ValueIn<S[Name]> };

/** A value for each attribute, as they are given back. */
export type Attributes<S extends Schema = Schema> = { -readonly [Name in keyof S]: ValueOut<S[Name]> };

/** What a bound on an attribute of type `T` takes. Only integers and dates have any. */
export type Bound<T> = T extends number | `uint${number}` | 'date' ? ValueIn<T> : never;

/** What a hidden attribute must meet: at least one of these, and all that are given. */
export interface Condition<T = AttributeType> {
  /** Its exact value. */
  readonly equals?: ValueIn<T>;
  /** Its lowest value, or its earliest date. */
  readonly atLeast?: Bound<T>;
  /** Its highest value, or its latest date. */
  readonly atMost?: Bound<T>;
  /** The values that it may have. */
  readonly oneOf?: readonly ValueIn<T>[];
}

/** What a spend proves about a balance's attributes. */
export interface SpendPolicy<S extends Schema = Schema, Name extends keyof S = keyof S & string> {
  /** The attributes whose values the verifier learns. */
  readonly disclose?: readonly Name[] | undefined;
  /** Conditions on attributes, which stay hidden. */
  readonly where?: { readonly [Each in keyof S]?: Condition<S[Each]> } | undefined;
}

/** What a showing proves. It is plain data, and has at most one of `pseudonym` and `rateLimit`. */
export interface Policy<S extends Schema = Schema, Name extends keyof S = keyof S & string>
  extends SpendPolicy<S, Name> {
  /** Asks for a tag that is always the same for one holder in one `scope`. */
  readonly pseudonym?: { readonly scope: string } | undefined;
  /** Asks for one of the `limit` unlinkable tags that a holder has in one `scope` and `epoch`. */
  readonly rateLimit?: { readonly scope: string; readonly epoch: string; readonly limit: number } | undefined;
}

/** The values of the attributes with these names. */
export type Disclosed<S extends Schema = Schema, Name extends keyof S = keyof S & string> = {
  -readonly [Each in Name]: ValueOut<S[Each]>;
};

/** `uov-balanced` has smaller tokens, and takes longer. */
export type CredentialScheme = 'uov-fast' | 'uov-balanced';

/** The options of a key's `fromBytes()` and `fromText()`. */
export interface KeyOptions<S extends Schema> {
  /** The schema that the key must have. It also gives the key its types. */
  schema?: S | undefined;
}
