declare const content: unique symbol;

/**
 * JSON on its way to a client component. React visits each value of a prop as it writes it, and
 * again as it reads it, which for the rows of a table costs many times what JSON does.
 */
export type Packed<Value> = string & { [content]?: Value };

/** For what the API would send too: JSON keeps no `undefined`, date or infinity. */
export const pack = <Value>(value: Value): Packed<Value> => JSON.stringify(value);

export const unpack = <Value>(packed: Packed<Value>): Value => JSON.parse(packed);
