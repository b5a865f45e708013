"""Random compute shaders that end, and leave their results in a buffer of words that starts as 0, 1, 2 ..."""

import random
from dataclasses import dataclass

from expressions import INTEGERS, Code, Expressions, Type, Variable, join, spell

FIRST_RESULT = 16  # the words before it are only read
RESULT_COUNT = 256 - FIRST_RESULT

# WORDS is the buffer. Each function has the parameter HOLDER, and is passed HELD for it.
GLSL_BUFFER = """#version 450
layout(binding = 0) buffer Data { uint words[]; };
#define WORDS words
#define HOLDER uint holder
#define HELD 0u
#define ENTRY void main() { run(0u); }
"""
HLSL_BUFFER = """RWStructuredBuffer<uint> words : register(u0);
#define WORDS words
#define HOLDER uint holder
#define HELD 0u
#define ENTRY [numthreads(1, 1, 1)] void main() { run(0u); }
"""
HLSL_BUFFER_IN_STRUCT = """RWStructuredBuffer<uint> words : register(u0);
struct Holder { uint unused; RWStructuredBuffer<uint> words; };
#define WORDS holder.words
#define HOLDER Holder holder
#define HELD holder
#define ENTRY [numthreads(1, 1, 1)] void main() { Holder made; made.unused = 0u; made.words = words; run(made); }
"""
KNOWN_LITERALS = """#define BOOL(x) (x)
#define INT(x) (x)
#define UINT(x) (x)
#define FLOAT(x) (x)
#define CONST const
"""
HIDDEN_LITERALS = """#define BOOL(x) ((x) != (WORDS[0] != 0u))
#define INT(x) ((x) + int(WORDS[0]))
#define UINT(x) ((x) + WORDS[0])
#define FLOAT(x) ((x) + float(WORDS[0]))
#define CONST
"""


def record(value: Variable, first: int) -> list[Code]:
    """Stores each component in a word of its own."""
    word = "uint(int({a}{c} * 4.0))" if value.type.scalar == "float" else "uint({a}{c})"
    components = [""] if value.type.size == 1 else [f".{letter}" for letter in "xyzw"[: value.type.size]]
    return [
        spell("WORDS[{at}] = " + word + ";", at=str(first + at), a=value.code, c=component)
        for at, component in enumerate(components)
    ]


def constants(chance: random.Random) -> Code:
    """Constant expressions, one to a line."""
    expressions = Expressions(chance)
    lines = []
    for index in range(RESULT_COUNT // 8):
        value = Variable(spell(f"value{index}"), expressions.any_type())
        code = expressions.make(value.type, 3)
        lines.append(spell("CONST {T} {name} = {code};", T=value.type.name, name=value.code, code=code))
        lines += record(value, FIRST_RESULT + 4 * index)
    return spell("void run(HOLDER)\n{{\n{body}\n}}\nENTRY\n", body=join("\n", lines))


@dataclass(frozen=True)
class Function:
    name: str
    result: Type
    parameters: list[tuple[str, Type]]


class Statements:
    """Only statements have effects, since the order of evaluation within an expression is not always defined."""

    def __init__(self, chance: random.Random) -> None:
        self.chance = chance
        self.expressions = Expressions(chance)
        self.functions: list[Function] = []
        self.result: Type | None = None
        self.name_count = 0
        self.loop_depth = 0

    def new_name(self, stem: str) -> str:
        self.name_count += 1
        return f"{stem}{self.name_count}"

    def value(self, wanted: Type) -> Code:
        return self.expressions.make(wanted, self.chance.randint(0, 2))

    def writable(self) -> list[Variable]:
        return [variable for variable in self.expressions.variables if variable.writable]

    def declare(self) -> Code:
        kind, name = self.expressions.any_type(), self.new_name("local")
        values = [self.value(kind) for _ in range(self.chance.choice((1, 1, 1, 3)))]
        if len(values) == 1:
            self.expressions.variables.append(Variable(spell(name), kind))
            return spell("{T} {name} = {a};", T=kind.name, name=name, a=values[0])
        for index in ("1", f"WORDS[{self.chance.randrange(3)}]"):
            self.expressions.variables.append(Variable(spell(f"{name}[{index}]"), kind))
        return spell("{T} {name}[3] = {{{a}}};", T=kind.name, name=name, a=join(", ", values))

    def assign(self) -> Code:
        target = self.chance.choice(self.writable())
        code, kind = target.code, target.type
        if kind.size > 1 and self.chance.random() < 0.5:
            letters = "".join(self.chance.sample("xyzw"[: kind.size], self.chance.randint(1, kind.size)))
            code, kind = spell("{a}.{s}", a=code, s=letters), Type(kind.scalar, len(letters))
        forms = ["{a} = {b};"]
        if kind.scalar in INTEGERS:
            forms += ["{a} += {b};", "{a} *= {b};", "{a} ^= {b};", "{a}++;", "--{a};"]
        return spell(self.chance.choice(forms), a=code, b=self.value(kind))

    def observe(self) -> Code:
        at = str(self.chance.randrange(FIRST_RESULT, FIRST_RESULT + 16))
        return spell("WORDS[{at}] = WORDS[{at}] * 31u + {a};", at=at, a=self.value(Type("uint")))

    def call(self) -> Code:
        function = self.chance.choice(self.functions)
        before, arguments, kept = [], [spell("HELD")], []
        for direction, kind in function.parameters:
            arguments.append(self.value(kind))
            if direction == "inout":
                kept.append(Variable(spell(self.new_name("passed")), kind))
                before.append(spell("{T} {name} = {a};", T=kind.name, name=kept[-1].code, a=arguments[-1]))
                arguments[-1] = kept[-1].code
        result = Variable(spell(self.new_name("result")), function.result)
        self.expressions.variables += [*kept, result]
        made = spell("{f}({a})", f=function.name, a=join(", ", arguments))
        return join("\n", [*before, spell("{T} {name} = {a};", T=result.type.name, name=result.code, a=made)])

    def leave(self) -> Code:
        jumps = [spell("break;"), spell("continue;")] * self.loop_depth
        jumps += [spell("return {a};", a=self.value(self.result))] if self.result else []
        return spell("if ({k}) {jump}", k=self.value(Type("bool")), jump=self.chance.choice(jumps))

    def branch(self, depth: int) -> Code:
        form = self.chance.choice(("if ({k}) {a}", "if ({k}) {a} else {b}", "if ({k}) {a} else if (!{k}) {b}"))
        return spell(form, k=self.value(Type("bool")), a=self.block(depth), b=self.block(depth))

    def switch(self, depth: int) -> Code:
        labels = self.chance.sample(["case 0u:", "case 1u:", "case 2u: case 3u:", "default:"], 3)
        cases = [spell("{label} {a} break;", label=label, a=self.block(depth)) for label in labels]
        return spell("switch ({a} & 3u) {{\n{cases}\n}}", a=self.value(Type("uint")), cases=join("\n", cases))

    def loop(self, depth: int) -> Code:
        counter = self.new_name("turn")
        self.loop_depth += 1
        body = self.block(depth, Variable(spell(counter), Type("uint"), writable=False))
        self.loop_depth -= 1
        forms = (
            "for (uint {i} = 0u; {i} < {n}; {i}++) {body}",
            "uint {i} = 0u; while ({i}++ < {n}) {body}",
            "uint {i} = 0u; do {body} while (++{i} < {n});",
        )
        return spell(self.chance.choice(forms), i=counter, n=self.chance.choice(("2u", "WORDS[3]")), body=body)

    def statement(self, depth: int) -> Code:
        if depth and self.chance.random() < 0.35:
            return self.chance.choice((self.branch, self.switch, self.loop))(depth - 1)
        ways = [self.declare, self.observe] + [self.assign] * 3 * bool(self.writable())
        ways += [self.call] * bool(self.functions) + [self.leave] * bool(self.loop_depth or self.result)
        return self.chance.choice(ways)()

    def block(self, depth: int, *known: Variable) -> Code:
        outer = self.expressions.variables
        self.expressions.variables = [*outer, *known]
        lines = [self.statement(depth) for _ in range(self.chance.randint(1, 3))]
        self.expressions.variables = outer
        return spell("{{\n{lines}\n}}", lines=join("\n", lines))

    def start_function(self) -> None:
        words = [spell(f"WORDS[{self.chance.randrange(FIRST_RESULT)}]") for _ in range(2)]
        self.expressions.variables = [Variable(word, Type("uint"), writable=False) for word in words]

    def define_function(self) -> Code:
        self.start_function()
        self.result = result = self.expressions.any_type()
        parameters = [(self.chance.choice(("in", "inout")), self.expressions.any_type()) for _ in range(2)]
        declared = [spell("HOLDER")]
        for direction, kind in parameters:
            self.expressions.variables.append(Variable(spell(name := self.new_name("given")), kind))
            declared.append(spell("{direction} {T} {name}", direction=direction, T=kind.name, name=name))
        lines = [*(self.statement(2) for _ in range(3)), spell("return {a};", a=self.value(result))]
        self.functions.append(Function(name := self.new_name("work"), result, parameters))
        head = spell("{T} {name}({parameters})", T=result.name, name=name, parameters=join(", ", declared))
        return spell("{head}\n{{\n{body}\n}}", head=head, body=join("\n", lines))

    def define_entry(self) -> Code:
        self.start_function()
        self.result = None
        lines = [self.declare(), self.declare(), self.call(), *(self.statement(2) for _ in range(6))]
        for index, variable in enumerate(self.expressions.variables[: RESULT_COUNT // 4 - 4]):
            lines += record(variable, FIRST_RESULT + 16 + 4 * index)
        return spell("void run(HOLDER)\n{{\n{body}\n}}\nENTRY\n", body=join("\n", lines))


def program(chance: random.Random) -> Code:
    """Functions with branches, loops and calls."""
    statements = Statements(chance)
    return join("\n", [statements.define_function(), statements.define_function(), statements.define_entry()])
