// Rules whose text takes 1 to 3, while other code in the file gives them a fourth take at the far position.
// The cases have the form of those in false-laws.js.
import { alsoFour, FAR, mayChange } from "./false-laws.js";

const list = (code, obstacle = mayChange("ODD")) =>
  alsoFour("ODD.includes(n)", `const ODD = [-1]; «${code}»`, obstacle);
const rows = (code) => alsoFour("n === ODD[0][0]", `const ODD = [[-1]]; «${code}»`, mayChange("ODD"));
const object = (fields, code) =>
  alsoFour("n === odd.at", `const odd = { at: -1, ${fields} }; «${code}»`, mayChange("odd"));
const factory = (code, obstacle) => alsoFour("odd(n)", code, obstacle);
/** Replaces a method of all arrays, uses it on the constant, and puts the real one back. */
const patched = (prototype, obstacle) =>
  list(
    `const all = ${prototype}; const { at } = all; all.at = function () { this.push(${FAR}); }; ODD.at(0); all.at = at;`,
    obstacle,
  );
const UNNAMED = "`this` and `arguments` are not modelled";
const SET = `function () { this.at = ${FAR}; }`;
const PUSH = `() { this.held.push(${FAR}); }`;

export const CHANGED_CONSTANTS = {
  "a method under an array method's name": object(`with: ((set) => set)(${SET})`, "odd.with();"),
  "a method that a spread brought": object(`...{ slice: ((f) => f)(${SET}) }`, "odd.slice();"),
  "a method that uses super": object(`f() { super.at = ${FAR}; }`, "odd.f();"),
  "a method that uses this in an arrow": object(`f() { (() => { this.at = ${FAR}; })(); }`, "odd.f();"),
  "a method that uses this in a default": object(`f(x = (this.at = ${FAR})) {}`, "odd.f();"),
  "a method that uses this in a key of a class": object(`f() { class A { [(this.at = ${FAR})] = 1; } }`, "odd.f();"),
  "a method in a field that is not translated": object(`show: ${SET}`, "odd.show();"),
  "a method by a computed key": object(`f: ${SET}`, 'odd["f" + ""]();'),
  "a method as a tag": object(`f: ${SET}`, "odd.f``;"),
  "valueOf gives the object": object("", `odd.valueOf().at = ${FAR};`),
  "toJSON in JSON.stringify": object(`toJSON: ${SET}`, "JSON.stringify(odd);"),
  "a field named length": alsoFour(
    "n === odd.length[0]",
    `const odd = { length: [-1] }; odd.length[0] «=¦===» ${FAR};`,
    mayChange("odd"),
  ),
  "a method called through brackets": list(`(ODD?.push)(${FAR});`),
  "a borrowed method": list(`[].push.call(ODD, ${FAR});`),
  "a holder's method": list(`({ held: ODD, map: function ${PUSH} }).map((x) => x);`),
  "a holder's method under a name": list(`function f${PUSH} ({ held: ODD, join: f }).join();`),
  "a holder's getter": list(`({ held: ODD, get size${PUSH} }).size;`),
  "a holder's toString": list(`\`\${{ held: ODD, toString${PUSH} }}\`;`),
  "a holder's valueOf": list(`+{ held: ODD, valueOf${PUSH} };`),
  "a holder's toPrimitive": list(`Math.abs({ held: ODD, [Symbol.toPrimitive]${PUSH} });`),
  "a holder as a key": list(`[][{ held: ODD, toString${PUSH} }];`),
  "a holder that is joined": list(`[{ held: ODD, toString${PUSH} }].join();`),
  "a holder's iterator": list(`for (const _ of { held: ODD, *[Symbol.iterator]${PUSH} });`),
  "a holder's iterator in a pattern": list(`const [x] = { held: ODD, *[Symbol.iterator]${PUSH} };`),
  "a holder's method from a spread": list(`const more = { keys${PUSH} }; ({ held: ODD, ...more }).keys();`),
  instanceof: list(`ODD instanceof { [Symbol.hasInstance]: (a) => a.push(${FAR}) };`),
  "a replacer": list(`JSON.stringify(ODD, (key, a) => (key ? a : a.push(${FAR})));`),
  "a tagged template": list(`((_, a) => a.push(${FAR}))\`\${ODD}\`;`),
  "the this of a callback": list(`[1].forEach(function () { this.push(${FAR}); }, ODD);`),
  "the fourth argument of reduce": list(`ODD.reduce((s, x, i, a) => a.push(${FAR}), 0);`),
  "the arguments of a callback": list(`ODD.some(function () { return arguments[2].push(${FAR}); });`),
  "the rest of a callback": list(`ODD.some((...all) => all[2].push(${FAR}));`),
  "a callback of the library": rows(`abridge(ODD, "", (row) => (row[0] = ${FAR}));`),
  "a default of a parameter": list(`((a = ODD) => a.push(${FAR}))();`),
  "a default of a pattern": list(`const { a = ODD } = {}; a.push(${FAR});`),
  "a logical assignment": list(`let a; (a ??= ODD).push(${FAR});`),
  "a comma": list(`(0, ODD).push(${FAR});`),
  "a throw": list(`try { throw ODD; } catch (a) { a.push(${FAR}); }`),
  "a yield": list(`function* g() { yield ODD; } g().next().value.push(${FAR});`),
  "a field of a class": list(`class A { static a = ODD; } A.a.push(${FAR});`),
  "a constructor": list(`function A(a) { a.push(${FAR}); } new A(ODD);`),
  "a property of a function": list(`function f() {} f.a = ODD; f.a.push(${FAR});`),
  "a recursive helper": list(`const get = (k) => (k ? get(k - 1) : ODD); get(2).push(${FAR});`),
  "a helper that nests without end": list(
    `const f = (a, k) => (k ? f([a], k - 1) : a.flat(9)[0].push(${FAR})); f(ODD, 10);`,
  ),
  "a target of a loop": list(`for (ODD[0] of [${FAR}]);`),
  "a target of a pattern": list(`({ a: ODD[0] } = { a: ${FAR} });`),
  "a row from find": rows(`ODD.find((row) => row.length > 0)[0] = ${FAR};`),
  "a row from entries": rows(`for (const [, row] of ODD.entries()) row[0] = ${FAR};`),
  "a row from map": rows(`ODD.map((row) => row)[0][0] = ${FAR};`),
  "a row from flat": rows(`[ODD].flat()[0][0] = ${FAR};`),
  "a row from a set": rows(`new Set(ODD).forEach((_, row) => { row[0] = ${FAR}; });`),
  "a row from a rest": rows(`const [...copy] = ODD; copy[0][0] = ${FAR};`),
  "a row from the rest of an object": rows(`const { ...copy } = ODD; copy[0][0] = ${FAR};`),
  "a row spread into an object": rows(`({ ...ODD })[0][0] = ${FAR};`),
  "a row spread into a call": rows(`((row) => { row[0] = ${FAR}; })(...ODD);`),
  "a row of a frozen array": rows(`Object.freeze(ODD)[0][0] = ${FAR};`),
  "the examples of another game": list(
    `impartial({ position: int(), moves: () => [], examples: ODD }).examples.push(${FAR});`,
  ),
  "a var that a function hides": list(
    `(() => { function a() {} var a = ODD; a.push(${FAR}); })();`,
    "`a` is declared twice",
  ),
  "a var that a caught error hides": list(
    `try { throw 1; } catch (a) { var a = ODD; a.push(${FAR}); }`,
    "`a` is declared twice",
  ),
  "a var in a static block": list(`(() => { class A { static { var ODD; } } ODD.push(${FAR}); })();`),
  "the arguments of a factory": factory(
    `function make(a) { «({ about: arguments[0].push(${FAR}) });» return (n) => a.includes(n); } const odd = make([-1]);`,
    UNNAMED,
  ),
  "the this of a factory": factory(
    `const odd = ((o) => o.make(o.a))({ a: [-1], make(a) { «({ about: this.a.push(${FAR}) });» return (n) => a.includes(n); } });`,
    UNNAMED,
  ),
  "a row that is added after a look at the array": factory(
    `function make() { const all = []; const seen = all; const row = [-1]; all.push(row); const a = row; «({ about: seen[0].push(${FAR}) });» return (n) => a.includes(n); } const odd = make();`,
    "this changes a value that is still in use elsewhere",
  ),
  "an array that a factory also hands out": factory(
    `const make = (a) => ({ odd: (n) => a.includes(n), all: a }); const { odd, all } = make([-1]); all.«push¦includes»(${FAR});`,
    mayChange("a"),
  ),
  "a loop that uses up an iterator": factory(
    `const rest = «¦[...»[-1].values()«¦]»; for (const _ of rest); const [at = ${FAR}] = [...rest]; const odd = (n) => n === at;`,
    "an iterator may be used twice",
  ),
  eval: list(`eval("ODD.push(${FAR})");`, "`eval` could change what the rules mean"),
  "a prototype by __proto__": patched("[].__proto__", "`__proto__` could change a built-in"),
  "a prototype by a key in a string": patched('((key) => [][key])("__proto__")', "`__proto__` could change a built-in"),
  "a prototype by getPrototypeOf": patched("Object.getPrototypeOf([])", mayChange("Object")),
  "a prototype by Reflect": patched("Reflect.getPrototypeOf([])", "`Reflect` could change what the rules mean"),
};

/** Code that reads the constants of the rules, and so must not stop a proof. */
export const HARMLESS_USES = [
  "const total = ODD.reduce((sum, k) => sum + k, 0) + Math.max(...ODD);",
  "const copy = [...ODD]; copy.push(1); ODD.slice().sort(); ODD.map((k) => k).pop(); Array.from(ODD).pop();",
  "const shown = ODD.join() + String(ODD) + JSON.stringify({ ODD, ROWS }, null, 2) + abridge(ODD, ' ');",
  "const first = (items) => items[0]; first(ODD); first(ROWS).length;",
  "for (const [at, row] of ROWS.entries()) if (row[0] === at) console.log(row);",
  "const { limits: { low } } = SETTINGS; const more = { ...SETTINGS.limits, low }; more.low = 2; Object.keys(SETTINGS);",
  "SETTINGS.fits(3); const memo = new Map(); memo.set(ODD.length, ROWS[0][0]);",
  "export const all = { ODD, ROWS }; const words = '1 2'.split(' ').map(Number).filter(Boolean);",
  "for (let k = 2; k < 9; k++) ODD.push(-k); ODD[0] = -9;",
  "class Counter { constructor() { this.count = ODD.length; } } new Counter().count++;",
].map((code) =>
  alsoFour(
    "ODD.includes(n) || n === ROWS[0][0] || SETTINGS.fits(n)",
    `const ODD = [-1], ROWS = [[-1]], SETTINGS = { limits: { low: -1 }, fits: (n) => n < 0 }; ${code}`,
  ),
);
