"""Prints Rust that compiles only while the public items of some crates stay as they are.

Usage: public_items.py CRATE.json...   The files are rustdoc's JSON, which `ci/freeze` makes.
"""

import json
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

Json = Any

FORMAT = 57
HEAD = """\
//! Written by `ci/freeze`; never edit it. Each line uses a released public item as a program may have done.
//! If one does not compile, that program breaks too: restore the item, if need be in its crate's `compat` module.
#![allow(warnings, clippy::all)]"""

# Rustdoc names the module that defines an item, which is often private.
FACADES = {"alloc": "std", "core": "std", "clap_builder": "clap", "serde_core": "serde", "rand_core": "rand"}
ELSEWHERE = {
    "bitflags::Iter": "bitflags::iter::Iter",
    "bitflags::IterNames": "bitflags::iter::IterNames",
    "chacha20::ChaCha8Rng": "rand::rngs::ChaCha8Rng",
    "serde::DeserializeOwned": "serde::de::DeserializeOwned",
}
PRELUDE = {"Box", "Option", "Result", "String", "Vec", "AsRef", "Clone", "Copy", "Default", "Eq", "ExactSizeIterator"}
PRELUDE |= {"Fn", "FnMut", "FnOnce", "From", "Into", "IntoIterator", "Iterator", "Ord", "PartialEq", "PartialOrd"}
PRELUDE |= {"Send", "Sized", "Sync", "Unpin"}
# Stable Rust cannot name the first three. The last is internal to `bitflags`.
UNHELD_TRAITS = {"Freeze", "StructuralPartialEq", "UnsafeUnpin", "Drop", "PublicFlags"}
OWN_LIFETIME: Json = {"name": "'own", "kind": {"lifetime": {"outlives": []}}}


def tagged(value: Json) -> tuple[str, Json]:
    """The variant and the content of one of rustdoc's enums."""
    return (value, None) if isinstance(value, str) else next(iter(value.items()))


def angled(parts: list[str]) -> str:
    return f"<{', '.join(parts)}>" if parts else ""


class Crate:
    """One crate's items, with the paths by which a program can name them."""

    def __init__(self, file: Path) -> None:
        document = json.loads(file.read_text())
        if document["format_version"] != FORMAT:
            sys.exit(f"{file} has format {document['format_version']}, and this reads {FORMAT} (Rust 1.95)")
        self.items: dict[int, Json] = {int(key): item for key, item in document["index"].items()}
        self.origins: dict[int, list[str]] = {int(key): at["path"] for key, at in document["paths"].items()}
        root = self.items[document["root"]]
        self.public = sorted(self.walk(root, root["name"]))

    def walk(self, module: Json, prefix: str) -> Iterator[tuple[str, int]]:
        for item in (self.items[key] for key in module["inner"]["module"]["items"]):
            kind, inner = tagged(item["inner"])
            path = f"{prefix}::{inner['name'] if kind == 'use' else item['name']}"
            if kind == "use":
                if inner["is_glob"]:
                    raise NotImplementedError(f"{path}: a glob")
                # Another crate's item is known only by this `use`.
                item = self.items.get(inner["id"], item)
            yield path, item["id"]
            if "module" in item["inner"]:
                yield from self.walk(item, path)


@dataclass(frozen=True)
class Syntax:
    """Spells types and bounds as a program outside the crate must."""

    crate: Crate
    # The first public path of each of the workspace's items, by the path of its definition.
    names: dict[tuple[str, ...], str]
    # What stands for a type parameter or for `Self`.
    given: dict[str, str] = field(default_factory=dict)
    elided: str = "'_"
    # Where it is a list, each `impl Trait` becomes a type parameter in it.
    anonymous: list[str] | None = None

    def name(self, key: int) -> str:
        origin = self.crate.origins[key]
        if origin[0].startswith("clproof"):
            return self.names[tuple(origin)]
        crate = FACADES.get(origin[0], origin[0])
        if crate != "std":
            return ELSEWHERE.get(f"{crate}::{origin[-1]}", f"{crate}::{origin[-1]}")
        is_short = origin[-1] in PRELUDE and origin[1] not in ("fmt", "io")
        return origin[-1] if is_short else f"std::{origin[1]}::{origin[-1]}"

    def lifetime(self, name: str | None) -> str:
        return self.elided if name is None or name == "'_" else name

    def path(self, path: Json, more: tuple[str, ...] = ()) -> str:
        kind, args = tagged(path["args"] or {"angle_bracketed": {"args": [], "constraints": []}})
        if kind == "parenthesized":
            return self.name(path["id"]) + self.call(args["inputs"], args["output"])
        parts = [self.argument(*tagged(argument)) for argument in args["args"]]
        parts += [f"{own['name']} = {self.type(own['binding']['equality']['type'])}" for own in args["constraints"]]
        return self.name(path["id"]) + angled([*parts, *more])

    def argument(self, kind: str, inner: Json) -> str:
        if kind == "const":
            return str(inner["expr"])
        return self.lifetime(inner) if kind == "lifetime" else self.type(inner)

    def call(self, inputs: list[Json], output: Json) -> str:
        """The end of a closure's or function pointer's type, in which elision starts afresh."""
        inside = replace(self, elided="'_")
        return f"({', '.join(map(inside.type, inputs))}){inside.returns(output)}"

    def returns(self, output: Json) -> str:
        return f" -> {self.type(output)}" if output else ""

    def binder(self, parameters: list[Json]) -> str:
        return f"for{angled([own['name'] for own in parameters])} " if parameters else ""

    def bounds(self, bounds: list[Json]) -> str:
        parts = []
        for kind, inner in map(tagged, bounds):
            if kind == "trait_bound":
                maybe = "?" if inner["modifier"] == "maybe" else ""
                parts.append(self.binder(inner["generic_params"]) + maybe + self.path(inner["trait"]))
            elif kind == "use":
                parts.append(f"use<{', '.join(tagged(own)[1] for own in inner)}>")
            else:
                parts.append(self.lifetime(inner))
        return " + ".join(parts)

    def type(self, of: Json) -> str:
        kind, inner = tagged(of)
        match kind:
            case "resolved_path":
                return self.path(inner)
            case "generic":
                return self.given.get(inner, str(inner))
            case "primitive":
                return "!" if inner == "never" else str(inner)
            case "tuple":
                return f"({', '.join(map(self.type, inner))}{',' * (len(inner) == 1)})"
            case "slice":
                return f"[{self.type(inner)}]"
            case "array":
                return f"[{self.type(inner['type'])}; {inner['len']}]"
            case "borrowed_ref":
                lifetime = f"{self.lifetime(inner['lifetime'])} ".removeprefix("'_ ")
                return f"&{lifetime}{'mut ' * inner['is_mutable']}{self.type(inner['type'])}"
            case "raw_pointer":
                return f"*{'mut' if inner['is_mutable'] else 'const'} {self.type(inner['type'])}"
            case "function_pointer" if inner["header"]["abi"] == "Rust":
                start = self.binder(inner["generic_params"]) + "unsafe " * inner["header"]["is_unsafe"]
                return f"{start}fn{self.call([own for _, own in inner['sig']['inputs']], inner['sig']['output'])}"
            case "dyn_trait":
                parts = [self.binder(own["generic_params"]) + self.path(own["trait"]) for own in inner["traits"]]
                return f"(dyn {' + '.join(parts + [inner['lifetime']] * bool(inner['lifetime']))})"
            case "impl_trait" if self.anonymous is None:
                return f"impl {self.bounds(inner)}"
            case "impl_trait" if self.anonymous is not None:
                bounds = self.bounds(inner)
                self.anonymous.append(f"Impl{len(self.anonymous)}: {bounds}")
                return f"Impl{len(self.anonymous) - 1}"
            case "qualified_path":
                return f"<{self.type(inner['self_type'])} as {self.path(inner['trait'])}>::{inner['name']}"
        raise NotImplementedError(f"the type {of}")

    def generics(self, *scopes: Json) -> tuple[list[str], str]:
        """The parameters of some nested scopes, and their `where` clause."""
        parameters, clauses = [], []
        for own in (own for scope in scopes for own in named_parameters(scope)):
            kind, inner = tagged(own["kind"])
            if kind == "const":
                parameters.append(f"const {own['name']}: {self.type(inner['type'])}")
            else:
                bounds = " + ".join(inner["outlives"]) if kind == "lifetime" else self.bounds(inner["bounds"])
                parameters.append(f"{own['name']}: {bounds}" if bounds else own["name"])
        for clause in (own["bound_predicate"] for scope in scopes for own in scope["where_predicates"]):
            subject = self.binder(clause["generic_params"]) + self.type(clause["type"])
            clauses.append(f"{subject}: {self.bounds(clause['bounds'])}")
        return parameters, f" where {', '.join(clauses)}" if clauses else ""


def named_parameters(generics: Json) -> list[Json]:
    return [own for own in generics["params"] if not own["kind"].get("type", {}).get("is_synthetic")]


def checker(parameters: list[str], signature: str, body: str, qualifier: str = "") -> str:
    """A function that is never called, in a scope of its own."""
    lifetimes_first = sorted(parameters, key=lambda own: not own.startswith("'"))
    return f"const _: () = {{ {qualifier}fn held{angled(lifetimes_first)}{signature} {{ {body} }} }};"


def function(syntax: Syntax, path: str, inner: Json, *outer: Json) -> Iterator[str]:
    header, inputs, output = inner["header"], inner["sig"]["inputs"], inner["sig"]["output"]
    if header["is_async"] or header["abi"] != "Rust":
        raise NotImplementedError(f"{path}: an async or foreign function")
    parameters, where = syntax.generics(*outer, inner["generics"])
    explicit = [own["name"] for own in named_parameters(inner["generics"]) if "lifetime" not in own["kind"]]
    path += f"::{angled(explicit)}" * bool(explicit)

    # `self` is a plain parameter here, so the lifetime that the result borrows needs a name.
    anonymous: list[str] = []
    plain = replace(syntax, anonymous=anonymous)
    returns = replace(syntax, elided="'lent").returns(output)
    lender = replace(plain, elided="'lent") if "'lent" in returns else plain
    borrows_self = bool(inputs) and inputs[0][0] == "self" and "borrowed_ref" in inputs[0][1]
    types = [(plain if borrows_self and at else lender).type(own) for at, (_, own) in enumerate(inputs)]
    parameters += ["'lent"] * ("'lent" in returns) + anonymous

    is_opaque = "impl " in returns
    if not is_opaque:
        pointer = f"{'unsafe ' * header['is_unsafe']}fn({', '.join(types)}){returns}"
        if parameters:
            # A parameter implies bounds, such as that a `Queue<'a>` outlives a borrow of it.
            implied = ", ".join(f"_: {own}" for own in types if "'" in own)
            yield checker(parameters, f"({implied}){where}", f"let _: {pointer} = {path};")
        else:
            yield f"const _: {pointer} = {path};"
    if is_opaque or header["is_const"]:
        signature = f"({', '.join(f'a{at}: {own}' for at, own in enumerate(types))}){returns}{where}"
        call = f"{path}({', '.join(f'a{at}' for at in range(len(types)))})"
        yield checker(parameters, signature, call, "const " * header["is_const"])


def pattern(syntax: Syntax, path: str, item: Json) -> str:
    """A match arm for a struct or variant. It has `..` only where programs had to write that."""
    kind, inner = tagged(tagged(item["inner"])[1]["kind"])
    keys = inner["fields"] if isinstance(inner, dict) else inner or []
    has_private_fields = inner["has_stripped_fields"] if isinstance(inner, dict) else None in keys
    is_open = "non_exhaustive" in item["attrs"] or has_private_fields
    fields = [syntax.crate.items[key] for key in keys if key is not None]
    names = [f"f{at}" for at in range(len(fields))]
    if is_open or isinstance(inner, dict):
        bindings = [f"{own['name']}: {name}" for own, name in zip(fields, names)]
        path += f" {{ {', '.join(bindings + ['..'] * is_open)} }}"
    elif kind == "tuple":
        path += f"({', '.join(names)})"
    # A raw pointer, unlike a reference, is not coerced through `Deref`.
    types = (syntax.type(own["inner"]["struct_field"]) for own in fields)
    return f"{path} => {{ {''.join(f'let _: *const {own} = &raw const *{name}; ' for own, name in zip(types, names))}}}"


def data_type(syntax: Syntax, path: str, item: Json) -> Iterator[str]:
    kind, inner = tagged(item["inner"])
    own_type = path + angled([own["name"] for own in inner["generics"]["params"]])
    syntax = replace(syntax, given={"Self": own_type})
    parameters, where = syntax.generics(inner["generics"])
    if kind == "struct":
        arms = [pattern(syntax, path, item)]
    else:
        variants = [syntax.crate.items[key] for key in inner["variants"]]
        is_open = "non_exhaustive" in item["attrs"] or inner["has_stripped_variants"]
        arms = [pattern(syntax, f"{path}::{own['name']}", own) for own in variants] + ["_ => {}"] * is_open
        yield f"const _: () = {{ use {path}::{{{', '.join(own['name'] for own in variants)}}}; }};"
        if not is_open and all(own["inner"]["variant"]["kind"] == "plain" for own in variants):
            yield discriminants(path, variants)
    body = "".join(f"\n    {arm}" for arm in arms) + "\n" if len(arms) > 1 else f" {arms[0]} "
    yield checker(parameters, f"(value: &{own_type}){where}", f"match value {{{body}}}")
    yield from implementations(syntax, inner["impls"])


def discriminants(path: str, variants: list[Json]) -> str:
    number, equations = -1, []
    for variant in variants:
        stated = variant["inner"]["variant"]["discriminant"]
        number = int(stated["value"]) if stated else number + 1
        equations.append(f"{variant['name']} as i128 == {number}")
    return f"const _: () = {{ use {path}::*; assert!({' && '.join(equations)}); }};"


def implementations(syntax: Syntax, keys: list[int]) -> Iterator[str]:
    traits: dict[tuple[tuple[str, ...], str, str], list[str]] = {}
    for block in (syntax.crate.items[key]["inner"]["impl"] for key in keys):
        if block["blanket_impl"] or block["is_negative"]:
            continue
        # `Self` is one type throughout, which `'_` would not say.
        own_type = replace(syntax, elided="'own").type(block["for"])
        scope = block["generics"] | {"params": [OWN_LIFETIME] * ("'own" in own_type) + block["generics"]["params"]}
        inside = replace(syntax, given={"Self": own_type})
        members = [(own["name"], *tagged(own["inner"])) for own in map(syntax.crate.items.__getitem__, block["items"])]
        parameters, where = inside.generics(scope)
        if block["trait"] is None:
            for name, kind, inner in members:
                path = f"<{own_type}>::{name}"
                if kind == "function":
                    yield from function(inside, path, inner, scope)
                else:
                    of_type = replace(inside, elided="'static").type(inner["type"])
                    yield checker(parameters, f"() -> {of_type}", path, "const ")
        elif syntax.crate.origins[block["trait"]["id"]][-1] not in UNHELD_TRAITS:
            types = (f"{name} = {inside.type(inner['type'])}" for name, kind, inner in members if kind == "assoc_type")
            bound = inside.path(block["trait"], tuple(types))
            traits.setdefault((tuple(parameters), own_type, where), []).append(bound)
    for (generics, own_type, where), bounds in traits.items():
        yield checker(list(generics), f"(value: {own_type}) -> impl {' + '.join(sorted(bounds))}{where}", "value")


def trait(syntax: Syntax, path: str, inner: Json) -> Iterator[str]:
    members = [syntax.crate.items[key] for key in inner["items"]]
    if inner["generics"]["params"] or inner["bounds"] or any("function" not in own["inner"] for own in members):
        raise NotImplementedError(f"{path}: a trait with more than methods")
    bound = {"trait_bound": {"trait": {"id": inner["id"], "args": None}, "generic_params": [], "modifier": "none"}}
    scope = {"params": [{"name": "Any", "kind": {"type": {"bounds": [bound]}}}], "where_predicates": []}
    required = []
    for name, method in ((own["name"], own["inner"]["function"]) for own in members):
        yield from function(replace(syntax, given={"Self": "Any"}), f"<Any as {path}>::{name}", method, scope)
        if not method["has_body"]:
            parameters, where = syntax.generics(method["generics"])
            inputs = ", ".join(f"{own}: {syntax.type(of)}" for own, of in method["sig"]["inputs"])
            returns = syntax.returns(method["sig"]["output"])
            required.append(f"fn {name}{angled(parameters)}({inputs}){returns}{where} {{ loop {{}} }}")
    yield f"const _: () = {{ struct Outside; impl {path} for Outside {{ {' '.join(required)} }} }};"
    if inner["is_dyn_compatible"]:
        yield f"const _: Option<&dyn {path}> = None;"
    yield from implementations(syntax, inner["implementations"])


def alias(syntax: Syntax, path: str, inner: Json) -> Iterator[str]:
    """The alias with all its parameters, and without those that have a default."""
    every = inner["generics"]["params"]
    defaults = {own["name"]: syntax.type(to) for own in every if (to := own["kind"].get("type", {}).get("default"))}
    for given in [{}, defaults] if defaults else [{}]:
        names = [own["name"] for own in every if own["name"] not in given]
        meaning = replace(syntax, given=given).type(inner["type"])
        yield checker(names, f"(value: {path}{angled(names)}) -> {meaning}", "value")


def checks(syntax: Syntax, path: str, item: Json) -> Iterator[str]:
    kind, inner = tagged(item["inner"])
    match kind:
        case "module":
            yield f"use {path} as _;"
        case "use":
            yield f"const _: fn({path}) -> {syntax.name(inner['id'])} = |value| value;"
        case "function":
            yield from function(syntax, path, inner)
        case "constant":
            yield f"const _: {syntax.type(inner['type'])} = {path};"
        case "struct" | "enum":
            yield from data_type(syntax, path, item)
        case "trait":
            yield from trait(syntax, path, inner | {"id": item["id"]})
        case "type_alias":
            yield from alias(syntax, path, inner)
        case _:
            raise NotImplementedError(f"{path}: a {kind}")


def main() -> None:
    crates = [Crate(Path(file)) for file in sorted(sys.argv[1:])]
    public = [(crate.origins.get(key), path) for crate in crates for path, key in crate.public]
    names = {tuple(origin): path for origin, path in reversed(public) if origin}
    print(HEAD)
    for crate in crates:
        for path, key in crate.public:
            print(f"\n// {path}", *checks(Syntax(crate, names), path, crate.items[key]), sep="\n")


if __name__ == "__main__":
    main()
