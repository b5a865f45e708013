"""Random well-typed expressions, each spelt in GLSL and in HLSL.

Every expression has one defined value. Divisors are positive, shifts are short, and every float is a multiple of 1/4
within 64 of zero, so that no sum or product is rounded and a fused or a folded operation gives the same bits.
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass

INTEGERS = ("int", "uint")
NUMBERS = (*INTEGERS, "float")
SCALARS = (*NUMBERS, "bool")


@dataclass(frozen=True)
class Code:
    glsl: str
    hlsl: str


def spell(glsl: str, hlsl: str | None = None, /, **parts: Code | str) -> Code:
    """Fills in a template for each language, or one for both."""
    codes = {key: Code(part, part) if isinstance(part, str) else part for key, part in parts.items()}
    return Code(
        glsl.format(**{key: code.glsl for key, code in codes.items()}),
        (hlsl or glsl).format(**{key: code.hlsl for key, code in codes.items()}),
    )


def join(separator: str, codes: Sequence[Code]) -> Code:
    return Code(separator.join(code.glsl for code in codes), separator.join(code.hlsl for code in codes))


@dataclass(frozen=True)
class Type:
    scalar: str
    size: int = 1

    @property
    def name(self) -> Code:
        if self.size == 1:
            return spell(self.scalar)
        prefix = "" if self.scalar == "float" else self.scalar[0]
        return Code(f"{prefix}vec{self.size}", f"{self.scalar}{self.size}")


@dataclass(frozen=True)
class Variable:
    code: Code
    type: Type
    writable: bool = True


@dataclass(frozen=True)
class Form:
    """An operation whose operands a, b and c have the type T of its result. k is a bool and K has T's size in bools."""

    scalars: tuple[str, ...]
    glsl: str
    hlsl: str | None = None


FORMS = [
    *(Form(INTEGERS, "({a} " + operator + " {b})") for operator in "+-*&|^"),
    *(Form(INTEGERS, "({a} " + operator + " ({b} & {S}(31)))") for operator in ("<<", ">>")),
    Form(INTEGERS, "({a} / (({b} & {S}(15)) + {S}(1)))"),
    Form(INTEGERS, "(({a} & {S}(1023)) % (({b} & {S}(15)) + {S}(1)))"),
    Form(INTEGERS, "(~{a})"),
    Form(("uint",), "bitfieldReverse({a})", "reversebits({a})"),
    Form(("uint",), "{T}(bitCount({a}))", "countbits({a})"),
    Form(("uint",), "{T}(findLSB({a}))", "firstbitlow({a})"),
    Form(("int", "float"), "(-{a})"),
    Form(("int",), "abs({a} >> 1)"),
    Form(("int", "float"), "sign({a})", "{T}(sign({a}))"),
    Form(NUMBERS, "min({a}, {b})"),
    Form(NUMBERS, "max({a}, {b})"),
    Form(NUMBERS, "clamp({a}, {S}(1), {S}(9))"),
    *(Form(("float",), "clamp({a} " + operator + " {b}, -64.0, 64.0)") for operator in "+-"),
    Form(("float",), "clamp(floor({a} * {b}), -64.0, 64.0)"),
    Form(("float",), "ceil({a} / 4.0)"),
    *(Form(("float",), name + "({a})") for name in ("abs", "floor", "ceil", "trunc")),
    Form(("float",), "fract({a})", "frac({a})"),
    Form(("float",), "step({a}, {b})"),
    Form(("float",), "mix({a}, {b}, {K})", "({K} ? {b} : {a})"),
    Form(SCALARS, "({k} ? {a} : {b})"),
]
COMPARISONS = {
    "<": "lessThan",
    "<=": "lessThanEqual",
    ">": "greaterThan",
    ">=": "greaterThanEqual",
    "==": "equal",
    "!=": "notEqual",
}


class Expressions:
    def __init__(self, chance: random.Random, variables: Sequence[Variable] = ()) -> None:
        self.chance = chance
        self.variables = list(variables)

    def any_type(self, scalars: Sequence[str] = SCALARS) -> Type:
        return Type(self.chance.choice(scalars), self.chance.choice((1, 1, 2, 3, 4)))

    def literal(self, scalar: str) -> Code:
        """A macro named after the type stands around it, and may hide its value from the compiler."""
        text = {
            "bool": self.chance.choice(("true", "false")),
            "int": str(self.chance.choice((self.chance.randint(-9, 9), self.chance.randint(1 - 2**31, 2**31 - 1)))),
            "uint": f"{self.chance.choice((self.chance.randint(0, 9), self.chance.getrandbits(32)))}u",
            "float": str(self.chance.randint(-64, 64) / 4),
        }[scalar]
        return spell(f"{scalar.upper()}({text})")

    def letters(self, size: int, count: int) -> str:
        return "".join(self.chance.choices("xyzw"[:size], k=count))

    def leaf(self, wanted: Type) -> Code:
        fitting = [each for each in self.variables if each.type == wanted]
        vectors = [each for each in self.variables if each.type.scalar == wanted.scalar and each.type.size > 1]
        if fitting and self.chance.random() < 0.6:
            return self.chance.choice(fitting).code
        if vectors and self.chance.random() < 0.6:
            vector = self.chance.choice(vectors)
            return spell("{a}.{s}", a=vector.code, s=self.letters(vector.type.size, wanted.size))
        return self.literal(wanted.scalar) if wanted.size == 1 else self.construct(wanted, 0)

    def construct(self, wanted: Type, depth: int) -> Code:
        parts, left = [], wanted.size
        while left:
            size = self.chance.randint(1, min(left, wanted.size - 1)) if depth else 1
            parts.append(self.make(Type(wanted.scalar, size), depth))
            left -= size
        return spell("{T}({parts})", T=wanted.name, parts=join(", ", parts))

    def operate(self, wanted: Type, depth: int) -> Code:
        form = self.chance.choice([form for form in FORMS if wanted.scalar in form.scalars])
        types = {"a": wanted, "b": wanted, "k": Type("bool"), "K": Type("bool", wanted.size)}
        parts = {key: self.make(kind, depth) for key, kind in types.items() if "{" + key + "}" in form.glsl}
        return spell(form.glsl, form.hlsl, T=wanted.name, S=wanted.scalar, **parts)

    def convert(self, wanted: Type, depth: int) -> Code:
        source = Type(self.chance.choice([scalar for scalar in SCALARS if scalar != wanted.scalar]), wanted.size)
        operand = "{a}"
        if source.scalar in INTEGERS and wanted.scalar == "float":
            operand = "{a} & {S}(63)"
        elif (source.scalar, wanted.scalar) == ("float", "uint"):
            operand = "abs({a})"
        glsl, hlsl = "{T}(" + operand + ")", "(({T})(" + operand + "))"
        return spell(glsl, hlsl, T=wanted.name, S=source.scalar, a=self.make(source, depth))

    def select(self, wanted: Type, depth: int) -> Code:
        source = Type(wanted.scalar, self.chance.randint(2, 4))
        vector = self.make(source, depth)
        if wanted.size == 1 and self.chance.random() < 0.4:
            return spell("{a}[{i} % {n}u]", a=vector, i=self.make(Type("uint"), depth), n=str(source.size))
        return spell("{a}.{s}", a=vector, s=self.letters(source.size, wanted.size))

    def compare(self, wanted: Type, depth: int) -> Code:
        operator = self.chance.choice(list(COMPARISONS))
        operands = Type(self.chance.choice(NUMBERS), wanted.size)
        infix = "({a} " + operator + " {b})"
        glsl = infix if wanted.size == 1 else COMPARISONS[operator] + "({a}, {b})"
        return spell(glsl, infix, a=self.make(operands, depth), b=self.make(operands, depth))

    def reason(self, wanted: Type, depth: int) -> Code:
        if wanted.size > 1:
            return spell("not({a})", "(!{a})", a=self.make(wanted, depth))
        vector = self.any_type(("bool",))
        if vector.size > 1:
            forms = [("any({a})", None), ("all({a})", None), ("({a} == {b})", "all({a} == {b})")]
        else:
            forms = [("({a} && {b})", None), ("({a} || {b})", None), ("({a} ^^ {b})", "({a} != {b})"), ("(!{a})", None)]
        return spell(*self.chance.choice(forms), a=self.make(vector, depth), b=self.make(vector, depth))

    def multiply(self, wanted: Type, depth: int) -> Code:
        """A dot product, or a matrix times a vector. GLSL's columns are HLSL's rows."""
        inner = Type("float", self.chance.randint(2, 4))
        vector = self.make(inner, depth)
        if wanted.size == 1:
            product = spell("dot({a}, {b})", a=self.make(inner, depth), b=vector)
        else:
            columns = join(", ", [self.make(wanted, 0) for _ in range(inner.size)])
            shape = f"{inner.size}x{wanted.size}"
            product = spell("mat{n}({m}) * {v}", "mul({v}, float{n}({m}))", n=shape, m=columns, v=vector)
        return spell("clamp(floor({p}), -64.0, 64.0)", p=product)

    def make(self, wanted: Type, depth: int) -> Code:
        if depth == 0 or self.chance.random() < 0.15:
            return self.leaf(wanted)
        ways = [self.operate, self.convert, self.select]
        ways += [self.compare, self.compare, self.reason] if wanted.scalar == "bool" else [self.operate] * 4
        ways += [self.multiply] * (wanted.scalar == "float") + [self.construct] * (wanted.size > 1)
        return self.chance.choice(ways)(wanted, depth - 1)
