/** One value for the whole process. Bundlers load a module more than once, and every copy must agree. */
export function shared<Value>(name: string, create: () => Value): Value {
  const key = Symbol.for(`belay.v1.${name}`);
  if (!Reflect.has(globalThis, key)) Reflect.set(globalThis, key, create());
  return Reflect.get(globalThis, key);
}
