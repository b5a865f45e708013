"""Random compute shaders that give an optimizer work: aggregates, statics, unrolled loops, every way to leave a loop,
buffers that overlap, and several threads with barriers, atomics and wave operations.

Each has one defined result. A thread writes only its own words, and reads another's only across a barrier.
"""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from expressions import INTEGERS, Code, Type, Variable, join, spell
from programs import FIRST_RESULT, KNOWN_LITERALS, Statements

THREADS = 4
OWN_WORDS = 32
FIRST_OWN = 64  # where the buffer's second view starts
UINT = Type("uint")
BOOL = Type("bool")

# LATER is a view of WORDS from word 64 on. KNOB is a specialization constant.
PROLOGUE = spell(
    """#version 450
#extension GL_EXT_control_flow_attributes : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_vote : require
layout(local_size_x = {threads}) in;
layout(binding = 0) buffer Data {{ uint words[]; }};
layout(binding = 1) buffer Later {{ uint later[]; }};
layout(constant_id = 0) const uint knob = KNOB;
shared uint slots[{threads}], tally;
uint thread;
#define ENTRY void main() {{ thread = gl_LocalInvocationIndex; run(0u); }}
""",
    """RWStructuredBuffer<uint> words : register(u0);
RWStructuredBuffer<uint> later : register(u1);
[[vk::constant_id(0)]] const uint knob = KNOB;
groupshared uint slots[{threads}], tally;
static uint thread;
#define ENTRY [numthreads({threads}, 1, 1)] void main(uint index : SV_GroupIndex) {{ thread = index; run(0u); }}
""",
    threads=str(THREADS),
)
MACROS = f"""#define WORDS words
#define HOLDER uint holder
#define HELD 0u
#define OWN(i) words[{FIRST_OWN}u + thread * {OWN_WORDS}u + (i)]
#define ALIAS(i) later[thread * {OWN_WORDS}u + (i)]
{KNOWN_LITERALS}"""
BARRIER = spell("memoryBarrier(); barrier();", "AllMemoryBarrierWithGroupSync();")


@dataclass(frozen=True)
class Array:
    element: "Shape"
    length: int


@dataclass(frozen=True)
class Struct:
    name: str
    members: tuple["Shape", ...]


@dataclass(frozen=True)
class Matrix:
    """Of two columns in GLSL and two rows in HLSL, so that an index gives the same vector."""

    size: int


Shape = Type | Array | Struct | Matrix


@dataclass(frozen=True)
class Object:
    code: Code
    shape: Shape


@dataclass(frozen=True)
class Procedure:
    name: str
    result: Shape | None
    parameters: list[tuple[str, Shape]]


def declared(shape: Shape, name: str) -> Code:
    if isinstance(shape, Array):
        return declared(shape.element, f"{name}[{shape.length}]")
    if isinstance(shape, Matrix):
        return spell(f"mat2x{shape.size} {name}", f"float2x{shape.size} {name}")
    return spell("{T} {name}", T=shape.name, name=name)


def parts_of(shape: Shape) -> list[tuple[str, Shape]]:
    """Each part with what selects it."""
    if isinstance(shape, Struct):
        return [(f".m{index}", member) for index, member in enumerate(shape.members)]
    if isinstance(shape, Array):
        return [(f"[{index}]", shape.element) for index in range(shape.length)]
    return [(f"[{index}]", Type("float", shape.size)) for index in range(2)] if isinstance(shape, Matrix) else []


def leaves_of(whole: Object) -> Iterator[Variable]:
    if isinstance(whole.shape, Type):
        yield Variable(whole.code, whole.shape)
    for selector, shape in parts_of(whole.shape):
        yield from leaves_of(Object(spell("{a}{s}", a=whole.code, s=selector), shape))


class WideStatements(Statements):
    def __init__(self, chance: random.Random) -> None:
        super().__init__(chance)
        self.structs: list[Struct] = []
        self.statics: list[Object] = []
        self.objects: list[Object] = []
        self.procedures: list[Procedure] = []
        self.counters: list[Code] = []
        self.returned: Shape | None = None
        self.may_return = False
        self.has_waves = chance.random() < 0.3

    def any_shape(self, depth: int = 2) -> Shape:
        ways: list[Callable[[], Shape]] = [self.expressions.any_type] * 2
        if depth:
            ways += [lambda: Array(self.any_shape(depth - 1), self.chance.randint(2, 3))]
            ways += [lambda: Matrix(self.chance.randint(2, 3))]
            ways += [lambda: self.chance.choice(self.structs)] * 2 * bool(self.structs)
        return self.chance.choice(ways)()

    def index(self, length: int) -> Code:
        """A constant, a loop's counter, which unrolling makes one, or a value that only the device knows."""
        choices = [spell(f"{self.chance.randrange(length)}u"), spell(f"WORDS[{self.chance.randrange(FIRST_RESULT)}]")]
        chosen = self.chance.choice([*choices, spell("thread"), spell("knob"), *self.counters * 3])
        return spell("{i} % {n}u", i=chosen, n=str(length))

    def part(self, whole: Object) -> Object:
        selector, shape = self.chance.choice(parts := parts_of(whole.shape))
        if selector.startswith("["):
            return Object(spell("{a}[{i}]", a=whole.code, i=self.index(len(parts))), shape)
        return Object(spell("{a}{s}", a=whole.code, s=selector), shape)

    def know(self, whole: Object) -> None:
        """Lets later statements use the object, and one path into it."""
        while not isinstance(whole.shape, Type):
            self.objects.append(whole)
            whole = self.part(whole)
        self.expressions.variables.append(Variable(whole.code, whole.shape))

    def fill(self, whole: Object) -> list[Code]:
        alike = [each for each in self.objects if each.shape == whole.shape]
        if alike and self.chance.random() < 0.7:
            return [spell("{a} = {b};", a=whole.code, b=self.chance.choice(alike).code)]
        if isinstance(whole.shape, Type):
            return [spell("{a} = {b};", a=whole.code, b=self.expressions.make(whole.shape, self.chance.randint(0, 1)))]
        parts = (Object(spell("{a}{s}", a=whole.code, s=selector), shape) for selector, shape in parts_of(whole.shape))
        return [line for part in parts for line in self.fill(part)]

    def new_object(self, shape: Shape, lines: list[Code]) -> Object:
        made = Object(spell(name := self.new_name("object")), shape)
        lines += [spell("{a};", a=declared(shape, name)), *self.fill(made)]
        return made

    def declare(self) -> Code:
        if self.chance.random() < 0.4:
            return super().declare()
        lines: list[Code] = []
        self.know(self.new_object(self.any_shape(), lines))
        return join("\n", lines)

    def reach_into(self) -> Code:
        """Copies a whole part over another, or writes one leaf, by a new path."""
        target = self.chance.choice(self.objects)
        while parts_of(target.shape) and self.chance.random() < 0.7:
            target = self.part(target)
        lines = self.fill(target)
        self.know(target)
        return join("\n", lines)

    def own_word(self) -> Code:
        view = self.chance.choice(("OWN", "OWN", "ALIAS"))
        return spell("{view}({i})", view=view, i=self.index(self.chance.choice((2, 8))))

    def observe(self) -> Code:
        forms = ("{w} = {w} * 31u + {a};", "{w} = {v} + {a};", "{w} ^= {v}; {v} += {a};")
        return spell(self.chance.choice(forms), w=self.own_word(), v=self.own_word(), a=self.value(UINT))

    def bind(self, kind: Type, value: Code) -> Code:
        name = self.new_name("local")
        self.expressions.variables.append(Variable(spell(name), kind))
        return spell("{T} {name} = {a};", T=kind.name, name=name, a=value)

    def load(self) -> Code:
        return self.bind(UINT, self.own_word())

    def atomic(self) -> Code:
        """The tally is only added to, so the order of the threads does not show."""
        word, value = self.own_word(), self.value(UINT)
        if self.chance.random() < 0.4:
            return spell("atomicAdd(tally, {a});", "InterlockedAdd(tally, {a});", a=value)
        kind, name = self.chance.choice(("Add", "Max", "Xor", "Exchange")), self.new_name("before")
        self.expressions.variables.append(Variable(spell(name), UINT))
        glsl, hlsl = "uint {name} = atomic{kind}({w}, {a});", "uint {name}; Interlocked{kind}({w}, {a}, {name});"
        return spell(glsl, hlsl, kind=kind, name=name, w=word, a=value)

    def wave(self) -> Code:
        forms = (
            ("subgroupAdd({a})", "WaveActiveSum({a})"),
            ("subgroupExclusiveAdd({a})", "WavePrefixSum({a})"),
            ("subgroupBroadcastFirst({a})", "WaveReadLaneFirst({a})"),
            ("subgroupBallot(true).x", "WaveActiveBallot(true).x"),
            ("uint(subgroupAny({a} > 4u))", "uint(WaveActiveAnyTrue({a} > 4u))"),
        )
        return self.bind(UINT, spell(*self.chance.choice(forms), a=self.chance.choice((self.value(UINT), spell("thread")))))

    def exchange(self) -> Code:
        """Only where all the threads are together."""
        place = self.chance.choice(("slots[{t}]", f"WORDS[{FIRST_RESULT}u + {{t}}]"))
        store = spell(place + " = {a};", t="thread", a=self.value(UINT))
        load = self.bind(UINT, spell(place, t=f"(thread + 1u) % {THREADS}u"))
        return join("\n", [store, BARRIER, load, BARRIER])

    def call(self) -> Code:
        procedure = self.chance.choice(self.procedures)
        lines: list[Code] = []
        passed = [self.new_object(shape, lines) for _, shape in procedure.parameters]
        made = spell("{f}({a})", f=procedure.name, a=join(", ", [spell("HELD"), *(each.code for each in passed)]))
        if procedure.result:
            passed.append(self.new_object(procedure.result, lines))
            made = spell("{a} = {made}", a=passed[-1].code, made=made)
        guard = self.chance.choice(("", "if ({k}) "))
        lines.append(spell(guard + "{made};", k=self.value(BOOL), made=made))
        for each in passed:
            self.know(each)
        return join("\n", lines)

    def give_back(self) -> Code:
        lines: list[Code] = []
        result = self.new_object(self.returned, lines).code if self.returned else spell("")
        return join("\n", [*lines, spell("return {a};", a=result)])

    def leave(self) -> Code:
        jumps = [spell("break;"), spell("continue;")] * 2 * bool(self.loop_depth)
        jumps += [self.give_back()] if self.may_return else []
        first, second = self.chance.choice(jumps), self.chance.choice(jumps)
        forms = ("if ({k}) {{ {a} }}", "if ({k}) {{ {o} {a} }}", "if ({k}) {{ if ({j}) {{ {a} }} else {{ {b} }} }}")
        conditions = {name: self.condition() for name in "kj"}
        return spell(self.chance.choice(forms), a=first, b=second, o=self.observe(), **conditions)

    def condition(self) -> Code:
        return self.chance.choice((self.value(BOOL), spell("{i} == 1u", i=self.index(3))))

    def branch(self, depth: int) -> Code:
        hint = self.chance.choice((spell(""), spell(""), spell("[[flatten]] ", "[flatten] ")))
        form = self.chance.choice(("{h}if ({k}) {a}", "{h}if ({k}) {a} else {b}", "{h}if ({k}) {{}} else {a}"))
        return spell(form, h=hint, k=self.condition(), a=self.block(depth), b=self.block(depth))

    def switch(self, depth: int) -> Code:
        labels = self.chance.sample(["case 0u:", "case 1u:", "case 2u: case 3u:", "default:"], self.chance.randint(1, 4))
        ends = [self.chance.choice(("break;", "break;", "")) for _ in labels[1:]] + ["break;"]
        cases = [spell("{label} {a} {end}", label=label, a=self.block(depth), end=end) for label, end in zip(labels, ends)]
        selector = self.chance.choice((spell("{a} & 3u", a=self.value(UINT)), self.index(4)))
        return spell("switch ({a}) {{\n{cases}\n}}", a=selector, cases=join("\n", cases))

    def loop(self, depth: int) -> Code:
        counter = self.new_name("turn")
        self.loop_depth += 1
        self.counters.append(spell(f"uint({counter})"))
        body = self.block(depth, Variable(self.counters[-1], UINT, writable=False))
        self.counters.pop()
        self.loop_depth -= 1
        forms = (
            "{h}for (uint {i} = 0u; {i} < {n}; {i}++) {body}",
            "{h}for (uint {i} = 0u; {i} < {n}; {i}++) {body}",
            "{h}for (int {i} = int({n}); {i} >= 0; {i} -= 2) {body}",
            "{h}for (uint {i} = 1u << {n}; {i} != 0u; {i} >>= 1) {body}",
            "uint {i} = 0u; {h}while ({i}++ < {n}) {body}",
            "uint {i} = 0u; {h}do {body} while (++{i} < {n});",
            "uint {i} = 0u; {h}while (true) {{ if (++{i} > {n}) break; {body} }}",
            "uint {i} = 0u; do {body} while (false);",
        )
        turns = self.chance.choice(("0u", "1u", "2u", "3u", "3u", "WORDS[2]", "(knob & 3u)", "(thread & 3u)"))
        hint = self.chance.choice((spell(""), spell("[[unroll]] ", "[unroll] ")))
        return spell(self.chance.choice(forms), h=hint, i=counter, n=turns, body=body)

    def statement(self, depth: int) -> Code:
        if depth and self.chance.random() < 0.4:
            return self.chance.choice((self.branch, self.switch, self.loop, self.loop))(depth - 1)
        ways = [self.declare, self.observe, self.observe, self.load, self.atomic] + [self.wave] * self.has_waves
        ways += [self.assign] * 3 * bool(self.writable()) + [self.reach_into] * 2 * bool(self.objects)
        ways += [self.call] * bool(self.procedures) + [self.leave] * 3 * bool(self.loop_depth or self.may_return)
        return self.chance.choice(ways)()

    def block(self, depth: int, *known: Variable) -> Code:
        outer = self.objects
        self.objects = [*outer]
        code = super().block(depth, *known)
        self.objects = outer
        return code

    def start_function(self) -> None:
        super().start_function()
        self.expressions.variables += [Variable(spell(name), UINT, writable=False) for name in ("thread", "knob")]
        self.objects = []
        for each in self.statics:
            self.know(each)

    def define_struct(self) -> Code:
        made = Struct(self.new_name("Record"), tuple(self.any_shape(1) for _ in range(self.chance.randint(1, 3))))
        self.structs.append(made)
        members = [spell("{a};", a=declared(shape, f"m{index}")) for index, shape in enumerate(made.members)]
        return spell("struct {name} {{ {members} }};", name=made.name, members=join(" ", members))

    def define_static(self) -> Code:
        self.statics.append(Object(spell(name := self.new_name("global")), self.any_shape(1)))
        return spell("{a};", "static {a};", a=declared(self.statics[-1].shape, name))

    def define_function(self) -> Code:
        self.start_function()
        self.may_return = True
        self.returned = self.chance.choice((None, self.expressions.any_type(), *self.structs))
        parameters = [(self.chance.choice(("in", "inout", "out")), self.any_shape(1)) for _ in range(2)]
        heads, lines = [spell("HOLDER")], []
        for direction, shape in parameters:
            given = Object(spell(name := self.new_name("given")), shape)
            heads.append(spell("{direction} {a}", direction=direction, a=declared(shape, name)))
            lines += self.fill(given) if direction == "out" else []
            self.know(given)
        lines += [*(self.statement(2) for _ in range(self.chance.randint(1, 3))), self.give_back()]
        self.procedures.append(Procedure(name := self.new_name("work"), self.returned, parameters))
        head = declared(self.returned, name) if self.returned else spell(f"void {name}")
        return spell("{head}({heads})\n{{\n{body}\n}}", head=head, heads=join(", ", heads), body=join("\n", lines))

    def digest(self) -> Iterator[Code]:
        """Folds every value in scope into the thread's last words."""
        leaves = [leaf for each in self.objects[:6] for leaf in leaves_of(each)]
        for index, leaf in enumerate([*leaves[:24], *self.expressions.variables[-16:]]):
            number = "uint(int({a}{c} * 4.0))" if leaf.type.scalar == "float" else "uint({a}{c})"
            if leaf.type.scalar not in INTEGERS or self.chance.random() < 0.8:  # the rest may be dead
                component = "." + self.chance.choice("xyzw"[: leaf.type.size]) if leaf.type.size > 1 else ""
                yield spell("OWN({at}u) += " + number + ";", at=str(8 + index % (OWN_WORDS - 8)), a=leaf.code, c=component)

    def define_entry(self) -> Code:
        statics, self.statics = self.statics, []
        self.start_function()
        self.may_return = False
        lines = [spell("tally = 0u;"), BARRIER]
        for each in statics:
            lines += self.fill(each)
            self.know(each)
        lines += [self.declare(), self.call()]
        lines += [self.exchange() if self.chance.random() < 0.15 else self.statement(3) for _ in range(4)]
        lines += [*self.digest(), BARRIER, spell("OWN(0u) += tally;")]
        return spell("void run(HOLDER)\n{{\n{body}\n}}\nENTRY\n", body=join("\n", lines))


def program(chance: random.Random) -> Code:
    """KNOB, the default of its specialization constant, is left to be defined."""
    statements = WideStatements(chance)
    steps = [statements.define_struct] * 2 + [statements.define_static] * 2 + [statements.define_function] * 2
    return join("\n", [PROLOGUE, Code(MACROS, MACROS), *(step() for step in steps), statements.define_entry()])
