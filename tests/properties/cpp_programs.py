"""Random programs of templates, overloads and names, in the part of HLSL that is also C++.

Each declaration and each query has a line of its own, so that those which C++ refuses can be dropped one by one.
Numbers reach only deduced parameters, since DXC ranks their conversions unlike C++.
"""

import random
import re
from dataclasses import dataclass, field

PRELUDE = """\
template<bool B, typename T = void> struct enable_if {};
template<typename T> struct enable_if<true, T> { typedef T type; };
template<typename A, typename B> struct is_same { static const bool value = false; };
template<typename A> struct is_same<A, A> { static const bool value = true; };
template<typename T> struct identity { typedef T type; };
template<typename T> struct is_const { static const bool value = false; };
template<typename T> struct is_const<const T> { static const bool value = true; };
template<typename T> T declval();
template<uint N> struct Num { int pad; };
template<typename T> struct Box { int pad; typedef T inner; };
template<typename T, typename U = T> struct Pair { int pad; typedef U inner; };
template<typename T> using Twice = Pair<T, T>;
template<typename T> using Same = typename identity<T>::type;
template<typename T> struct Heir : Box<T> { int more; };
struct Base { int pad; };
struct Middle : Base { int more; };
struct Leaf : Middle { int most; };
enum Plain { plain };
enum class Scoped { scoped };
namespace near { struct Own { int pad; }; enum Tag { tag }; template<typename T> struct Bag { int pad; }; }
namespace far { struct Own : near::Own { int more; }; }
"""
CPP_START = """\
typedef unsigned uint;
namespace builtin { template<typename T, int N> struct vector { T pad; }; } using builtin::vector;
"""

SCALARS = ("int", "uint", "float", "bool")
STRUCTS = ("Base", "Middle", "Leaf", "near::Own", "far::Own")
ENUMS = ("Plain", "Scoped", "near::Tag")
WRAPPERS = ("Box", "Box", "Heir", "Twice", "Pair", "near::Bag")
PARAMETERS = {"T": "typename T", "U": "typename U", "N": "int N", "M": "uint M", "C": "template<typename> class C"}
PARAMETER_NAME = re.compile(rf"\b[{''.join(PARAMETERS)}]\b")


@dataclass
class Program:
    declarations: list[str] = field(default_factory=list)
    queries: list[str] = field(default_factory=list)  # statements that set `result`


class Writer:
    def __init__(self, chance: random.Random) -> None:
        self.chance = chance
        self.program = Program()
        self.answers = 0

    def declare(self, text: str, *namespaces: str) -> None:
        opened = "".join(f"namespace {name} {{ " for name in namespaces if name)
        self.program.declarations.append(opened + text + " }" * opened.count("{"))

    def ask(self, expression: str, before: str = "") -> None:
        self.program.queries.append(f"{before}result = {expression};")

    def answer(self) -> int:
        """A number that tells which declaration was chosen."""
        self.answers += 1
        return self.answers

    def struct(self, depth: int, is_open: bool) -> str:
        """If it is open, it may name the parameters."""
        pick = self.chance.choice
        kind = self.chance.randrange(8) if depth else 0
        if kind == 0:
            return pick(STRUCTS)
        if kind == 1:
            return f"Num<{pick(('M', 'M', '1') if is_open else ('1', '2', '1 + 1'))}>"
        if kind <= 3:
            return f"Pair<{self.type(depth - 1, is_open)}, {self.type(depth - 1, is_open)} >"
        return f"{pick((*WRAPPERS, 'C') if is_open else WRAPPERS)}<{self.type(depth - 1, is_open)} >"

    def type(self, depth: int, is_open: bool) -> str:
        pick = self.chance.choice
        kind = self.chance.randrange(12)
        if is_open and (kind < 5 or not depth):
            return pick("TTU")
        if kind == 5 and depth:
            inner = self.type(depth - 1, is_open)
            return inner if inner.startswith("const") else f"const {inner}"
        if kind == 6 and depth:
            return f"{self.type(depth - 1, is_open)}[{pick(('M', '2') if is_open else '12')}]"
        if kind == 7:
            return f"vector<{pick(('T', 'int') if is_open else SCALARS)}, {pick(('N', '2') if is_open else '23')}>"
        if kind in (0, 8):
            return pick(SCALARS + ENUMS)
        return self.struct(depth, is_open)

    def instance(self, pattern: str) -> str:
        """Types that the pattern is likely to fit."""
        values = {name: self.type(self.chance.randrange(2), False) for name in "TU"}
        if "vector<T" in pattern:
            values["T"] = self.chance.choice(SCALARS)
        values = {name: f"Same<{value} >" for name, value in values.items()}
        values |= {"N": self.chance.choice("23"), "M": self.chance.choice("12"), "C": self.chance.choice(WRAPPERS[:3])}
        return PARAMETER_NAME.sub(lambda name: values[name[0]], pattern)

    def head(self, pattern: str, *more: str) -> str:
        names = sorted(set(PARAMETER_NAME.findall(pattern)))
        self.chance.shuffle(names)
        return f"template<{', '.join([PARAMETERS[name] for name in names] + list(more))}> "

    def condition(self) -> str:
        """A type that is void for some T, and an error for the rest."""
        tests = ("is_const<T>::value", "!is_const<T>::value", f"!is_same<T, {self.type(0, False)} >::value")
        if self.chance.randrange(3):
            return f"typename enable_if<{self.chance.choice(tests)}>::type"
        return "typename enable_if<true, typename enable_if<sizeof(Box<typename T::inner>) != 0>::type>::type"

    def specializations(self, name: str) -> None:
        """Which specialization of a struct or a variable its arguments choose."""
        is_struct = self.chance.randrange(3) > 0
        shape = "struct {} {{ static const uint v = {}; }};" if is_struct else "static const uint {} = {};"
        self.declare("template<typename A, typename B, typename = void> " + shape.format(name, 0))
        patterns = []
        for _ in range(self.chance.randrange(3, 12)):
            pattern = f"{self.type(self.chance.randrange(3), True)}, {self.type(self.chance.randrange(2), True)}"
            if self.chance.randrange(6) == 0:
                pattern = self.instance(pattern)
            patterns.append(pattern)
            if re.search(r"\bT\b", pattern) and self.chance.randrange(4) == 0:
                pattern += f", {self.condition()}"
            self.declare(self.head(pattern) + shape.format(f"{name}<{pattern} >", self.answer()))
        for _ in range(12):
            self.ask(f"{name}<{self.instance(self.chance.choice(patterns))} >" + ("::v" if is_struct else ""))

    def traits(self) -> None:
        """Whether two spellings are one type."""
        for _ in range(6):
            pattern = self.type(2, True)
            one = self.instance(pattern)
            others = (one, f"const Same<{one} >", f"typename Box<{one} >::inner", f"Heir<{one} >::inner")
            self.ask(f"is_same<{one}, {self.chance.choice((*others, self.instance(pattern)))} >::value")
            self.ask(f"is_const<{one} >::value")

    def overload(self, name: str, count: int) -> list[str]:
        pick = self.chance.choice
        types = [pick(("T", "U", *[self.struct(2, True)] * 3, self.struct(1, False))) for _ in range(count)]
        parameters = ", ".join(f"{each} p{index}" for index, each in enumerate(types))
        extra = []
        if re.search(r"\bT\b", parameters) and self.chance.randrange(4) == 0:
            extra.append(f"typename enable_if<is_same<{self.condition()}, void>::value, int>::type = 0")
        head = self.head(parameters, *extra) if PARAMETER_NAME.search(parameters) else ""
        namespace = self.chance.choice(("", "", "", "near", "far", "used"))
        signature = f"{head}uint {name}({parameters})"
        definition = f"{signature} {{ return {self.answer()}; }}"
        if self.chance.randrange(4) == 0:
            definition = f"{signature}; {definition.replace('::type = 0', '::type')}"
        self.declare(definition, namespace)
        return types

    def overloads(self, name: str) -> None:
        """Which overload a call chooses, directly and from a template that stands among the overloads."""
        count = self.chance.choice((1, 1, 2))
        parameters = ", ".join(f"typename A{index}" for index in range(count))
        arguments = ", ".join(f"a{index}" for index in range(count))
        typed = ", ".join(f"A{index} a{index}" for index in range(count))
        signatures = [self.overload(name, count) for _ in range(self.chance.randrange(2, 7))]
        self.declare(f"template<{parameters}> uint via_{name}({typed}) {{ return {name}({arguments}); }}")
        if count == 1:
            call = f"sizeof({name}(declval<A>()))"
            self.declare(f"template<typename A, typename = void> struct can_{name} {{ static const uint v = 0; }};")
            self.declare(
                f"template<typename A> struct can_{name}<A, typename enable_if<{call} != 0>::type>"
                " { static const uint v = 1; };"
            )
        signatures += [self.overload(name, count) for _ in range(self.chance.randrange(4))]
        for _ in range(10):
            types = self.instance("; ".join(self.chance.choice(signatures))).split("; ")
            types = [self.chance.choice((each, each, each, self.struct(1, False))) for each in types]
            if any(re.fullmatch(r"Same<(const .*|.*\]) >", each) for each in types):
                continue  # C++ would make a pointer of an array, and wants a const initialized
            variables = "".join(f"{each} a{index}; " for index, each in enumerate(types))
            self.ask(f"{self.chance.choice(('', '', 'via_', '::', 'near::'))}{name}({arguments})", variables)
            if count == 1:
                self.ask(f"can_{name}<{types[0]} >::v")

    def names(self, name: str) -> None:
        """Whether a name is a value, a type or a template where it is used."""
        places = [(), ("a",), ("a", "b"), ("a", "b", "c"), ("d",), ("a", "e")]
        uses = ("(X) - 1", "(X) + 2", "X < 3 > (2)", "X < 30", "X * 2", "sizeof(X)")
        for step in range(16):
            place = (name, *self.chance.choice(places))
            other = "::".join(("", name, *self.chance.choice(places)))
            kind = self.chance.randrange(9)
            if kind < 3:
                meanings = (
                    f"static const uint X = {self.answer()};",
                    f"typedef {self.chance.choice(('int', 'uint'))} X;",
                    f"template<uint V> uint X(uint x) {{ return V + x + {self.answer()}; }}",
                )
                self.declare(meanings[kind], *place)
            elif kind == 3:
                self.declare(self.chance.choice((f"using namespace {other};", f"using {other}::X;")), *place)
            else:
                use = self.chance.choice(uses).replace("X", self.chance.choice(("X", "X", f"{other}::X")))
                start = self.chance.choice(("", "", f"using namespace {other}; "))
                head, call = self.chance.choice((("", ""), ("template<typename T> ", "<int>")))
                self.declare(f"{head}uint use{step}() {{ {start}return {use}; }}", *place)
                self.ask(f"{'::'.join(place)}::use{step}{call}()")

    def members(self, name: str) -> None:
        """Members that are defined outside their template, specialized, or inherited from a dependent base."""
        self.declare(f"static const uint n_{name} = {self.answer()};")
        self.declare(f"template<typename T> struct Root{name} {{ static const uint n_{name} = {self.answer()}; }};")
        base = f"Root{name}<{self.chance.choice(('T', 'int', 'Box<T> '))}>"
        inside = f"static uint own() {{ return n_{name}; }} static uint f(); template<typename V> static uint g(V v);"
        patterns = ["T", self.chance.choice(("Box<T>", "const T", "Pair<T, T>", "T[2]"))]
        for pattern in patterns:
            spelled = f"{name}<{pattern} >"
            self.declare(f"template<typename T> struct {name if pattern == 'T' else spelled} : {base} {{ {inside} }};")
            spelled = re.sub(r"\bT\b", "V", spelled)
            self.declare(f"template<typename V> uint {spelled}::f() {{ return {self.answer()} + is_const<V>::value; }}")
            self.declare(
                f"template<typename V> template<typename T> uint {spelled}::g(T t)"
                f" {{ return {self.answer()} + 100 * is_same<T, V>::value; }}"
            )
        special = self.instance(self.chance.choice(patterns))
        self.declare(f"template<> uint {name}<{special} >::f() {{ return {self.answer()}; }}")
        self.declare(f"template<> template<> uint {name}<{special} >::g(int t) {{ return {self.answer()}; }}")
        for argument in (special, "int", *(self.instance(pattern) for pattern in patterns)):
            for call in ("own()", "f()", "g(1)", "g(1u)"):
                self.ask(f"{name}<{argument} >::{call}")


def program(chance: random.Random) -> Program:
    writer = Writer(chance)
    writer.declare("namespace used {} using namespace used;")
    writer.traits()
    writer.members("Holder")
    for index in range(3):
        writer.specializations(f"Choice{index}")
        writer.overloads(f"call{index}")
        writer.names(f"space{index}")
    return writer.program
