// Calls that compile while a type of today (`Now`) still serves a program written for its released form (`Then`).

/** Assignment alone would not notice that an optional field has gone. Each such field becomes a missing argument. */
type Removed<Now, Then> = [Now] extends [never]
  ? [removed: Then]
  : keyof Then extends keyof Now
    ? []
    : [removed: Exclude<keyof Then, keyof Now>];

/** For what the library gives. It may have more fields than it had. */
export declare function gives<Now extends Then, Then>(...removed: Removed<Now, Then>): void;

/** For what the library takes, and for a set of words. It may accept more than it did. */
export declare function takes<Now, Then extends Now>(...removed: Removed<Now, Then>): void;

export declare function some<T>(): T;

export type Field<T, Key extends keyof T> = NonNullable<T[Key]>;
