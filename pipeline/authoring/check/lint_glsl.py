"""Finds mistakes in a shader's source that one frame would not show, such as shimmer or jumping motion."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from songstage.engine.scenes.sources import NO_OWN_FILES, engine_shaders

CLOCKS = {"time", "song_time", "progress", "beats", "bars", "steps", "iTime", "iFrame"}
SIGNALS = {"level", "hit", "presence", "accent", "impact"}
# Signals only in a scene that consumes them: any other may use the names for itself.
OPTIONAL_SIGNALS = {"parts": {"strokes", ".struck", ".held"}, "spectrum": {"spectrum"}}
MAX_RESEED_RATE = 12  # times a second that noise may change its seed

_FORBIDDEN = (
    (r"\b(mediump|lowp)\b", "{} is 16 bits on some GPUs and 32 on others: remove it"),
    (
        r"\b(iDate|clock(?:2x32|Realtime(?:2x32)?)?(?:ARB|EXT))\b",
        "{} reads a real clock, so no frame would repeat: use `time` or a rate param",
    ),
)
_COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/", re.DOTALL)
_UNIFORM = re.compile(r"\buniform\s+(?:struct\s+\w+\s*\{[^}]*\}|(?:\w+p\s+)?\w+\s)\s*(\w[^;{]*);")
_TOKEN = re.compile(r"(?:param|phase)\.\w+|\.?\d[\d.]*(?:e[-+]?\d+)?\w*|\.?\w+|[-+*/=<>!]=|\S")
_HASH = re.compile(r"hash|rand|rnd|white|grain|^cell_noise$", re.IGNORECASE)
_STEPPING = re.compile(r"floor|ceil|round|trunc|u?int|[iu]vec\d")
_LINEAR = re.compile(r"|float|vec\d|dot")  # calls whose result grows with their argument
_WAVES = {
    "sin",
    "cos",
    "fract",
    "mod",
    "abs",
}  # calls whose result is bounded, but changes with their argument
_NUMBER = re.compile(r"(\d+\.?\d*|\.\d+)(e[-+]?\d+)?")
_NEVER_NEGATIVE = re.compile(r"(\w+ \.)?pixel|(fwidth|abs|length|distance)\(.*\)")
_BETWEEN_TERMS = {*"+-,;=?:<>&|{}", "+=", "-=", "*=", "/=", "==", "<=", ">=", "!="}


class Token(NamedTuple):
    """A word, or a call: a name (possibly empty) with the tokens `within` its parentheses."""

    text: str
    line: int
    within: "list[Token] | None" = None


# A linear expression: each term's text and its coefficient. The key "" holds the constant.
Sum = dict[str, float]


def lint_glsl(
    text: str, driven_params: Iterable[str], consumes: Iterable[str] = ()
) -> Iterator[tuple[int, str]]:
    """Yields (line, message) for each fault. `driven_params` are the params that a signal drives."""
    code = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n") + " ", text)
    lines = list(enumerate(code.split("\n"), 1))
    for number, line in lines:
        for pattern, advice in _FORBIDDEN:
            if word := re.search(pattern, line):
                yield number, advice.format(word[1])
    for uniform in _UNIFORM.finditer(code):
        number = 1 + code.count("\n", 0, uniform.start())
        for name in (name for name in _declared(uniform[1]) if name not in _engine_uniforms()):
            yield number, f"nothing sets the uniform {name}: use the house's `time`, or declare a param"
    words = (Token(word, number) for number, line in lines for word in _TOKEN.findall(line))
    signals = SIGNALS | {f"param.{name}" for name in driven_params}
    signals.update(*(OPTIONAL_SIGNALS.get(name, ()) for name in consumes))
    depth, scope = 0, _Scope(set(signals))
    constants: dict[str, float] = {}
    for statement in _split(_nested(words), {*",;{}"}, keep=True):
        yield from _reversed_smoothsteps(statement, constants)
        _learn_constant(statement, constants)
        yield from scope.faults(statement)
        scope.learn(statement)
        depth += {"{": 1, "}": -1}.get(statement[-1].text, 0)
        if depth == 0:
            scope = _Scope(set(signals))


@cache
def _engine_uniforms() -> frozenset[str]:
    """Returns the uniforms that the engine's shaders declare, which a scene may declare too."""
    code = _COMMENT.sub(" ", "\n".join(map(NO_OWN_FILES.text, engine_shaders().values())))
    return frozenset(name for names in _UNIFORM.findall(code) for name in _declared(names))


def _declared(names: str) -> list[str]:
    """Returns the names in a list such as `a, b[3], c = vec2(x, y)`."""
    return re.findall(r"(?:^|,)\s*([A-Za-z_]\w*)", re.sub(r"\(.*?\)", "", names))


@dataclass
class _Scope:
    """Tracks which variables of one function derive from a signal or from a clock."""

    signals: set[str]
    clocks: set[str] = field(default_factory=lambda: set(CLOCKS))  # grow without bound
    moving: set[str] = field(default_factory=set)  # change in every frame

    def learn(self, statement: list[Token]) -> None:
        texts = [token.text for token in statement]
        if at := next((index for index, text in enumerate(texts) if text in ("=", "+=", "-=", "*=")), 0):
            name, value = texts[at - 1], statement[at + 1 :]
            kinds = (self.signals, self._reads_signal(value)), (self.clocks, self._clocks(value) == 1)
            for names, holds in (*kinds, (self.moving, self._moves(value, through={"sin", "cos"}))):
                if holds and not name.startswith("."):
                    names.add(name)
                elif texts[at] == "=":
                    names.discard(name)

    def faults(self, tokens: list[Token]) -> Iterator[tuple[int, str]]:
        for term in _split(tokens, _BETWEEN_TERMS):
            clocks = [token for token in term if self._clocks([token]) == 1]
            if clocks and self._reads_signal([token for token in term if token is not clocks[0]]):
                advice = "give a rate param a `clock`, and use its phase"
                yield clocks[0].line, f"a clock times a signal makes the motion jump: {advice}"
        for token in tokens:
            if token.within is not None:
                if self._is_hash(token) and self._moves(token.within, _WAVES):
                    fault = "this noise is new in every frame, which shimmers and ruins the encoding"
                    yield token.line, f"{fault}: seed it with a place, or with `floor(steps)`"
                yield from self.faults(token.within)

    def _reads_signal(self, tokens: list[Token]) -> bool:
        return any(token.text in self.signals or self._reads_signal(token.within or []) for token in tokens)

    def _clocks(self, tokens: list[Token]) -> int:
        """Counts the clocks in an expression. Two may cancel, as in `steps - floor(steps)`."""
        return sum(
            token.text in self.clocks or token.text.startswith("phase.")
            if token.within is None
            else self._clocks(token.within)
            * bool(_LINEAR.fullmatch(token.text) or token.text in ("floor", "mod"))
            * (1 + (token.text == "mod"))
            for token in tokens
        )

    def _moves(self, tokens: list[Token], through: set[str]) -> bool:
        """Whether the value changes in every frame. Unknown functions may quantise, so count as still."""

        def moves(token: Token) -> bool:
            if token.within is None:
                return token.text in CLOCKS | self.moving or token.text.startswith("phase.")
            if _STEPPING.fullmatch(token.text):
                return _steps_too_fast(token.within)
            passes_through = _LINEAR.fullmatch(token.text) or token.text in through
            return bool(passes_through) and self._moves(token.within, through)

        stays = any(token.text in ("fract", "mod") for token in tokens) and any(t.text == "-" for t in tokens)
        return any(map(moves, tokens)) and not stays  # `p - fract(p)` is a cell's corner

    @staticmethod
    def _is_hash(token: Token) -> bool:
        """Recognises a hash by its name, or by the idiom `fract(sin(x) * 43758.5)`."""
        inner = token.within or []
        sine_hash = (
            token.text == "fract" and any(it.text == "sin" for it in inner) and _largest(inner) >= 1000
        )
        return sine_hash or bool(_HASH.search(token.text))


def _reversed_smoothsteps(tokens: list[Token], constants: dict[str, float]) -> Iterator[tuple[int, str]]:
    for token in tokens:
        arguments = _split(token.within or [], {","})
        if token.text == "smoothstep" and len(arguments) == 3:
            first, second = (_sum(edge, constants) for edge in arguments[:2])
            if all(_never_rises(term, first.get(term, 0), second.get(term, 0)) for term in first | second):
                advice = "put the lower first; `smoothstep(-a, -b, -x)` gives the same curve"
                yield token.line, f"smoothstep is undefined unless its edges rise, and GPUs differ: {advice}"
        yield from _reversed_smoothsteps(token.within or [], constants)


def _never_rises(term: str, first: float, second: float) -> bool:
    """Whether a term cannot lift the second edge above the first. In `c + w, c - w`, w counts as positive."""
    is_positive = not term or bool(_NEVER_NEGATIVE.fullmatch(term)) or first * second < 0
    return first == second or (is_positive and first > second)


def _learn_constant(statement: list[Token], constants: dict[str, float]) -> None:
    """Records the value of a `const`. A later variable of the same name hides it."""
    texts = [token.text for token in statement]
    if "=" in texts[1:]:
        at = texts.index("=", 1)
        value = _sum(statement[at + 1 : -1], constants)
        constants.pop(texts[at - 1], None)
        if "const" in texts[:at] and value.keys() == {""}:
            constants[texts[at - 1]] = value[""]


def _sum(tokens: list[Token], constants: dict[str, float]) -> Sum:
    if any(token.text in _BETWEEN_TERMS - {"+", "-"} or token.text == "[" for token in tokens):
        return {_source_text(tokens): 1}
    total: Sum = defaultdict(float)
    factor, names, previous = 1.0, list[str](), "*"
    for token in [*tokens, Token("+", 0)]:
        if token.text in ("+", "-") and previous not in ("+", "-", "*", "/"):  # the term ends
            total[" ".join(names)] += factor
            factor, names = 1.0, []
        if token.text == "-":
            factor = -factor
        elif token.text not in ("+", "*", "/"):
            if (number := _number(token, constants)) is None or (previous == "/" and not number):
                names.append("/" * (previous == "/") + _source_text([token]))
            else:
                factor *= 1 / number if previous == "/" else number
        if not (previous == "/" and token.text in ("+", "-")):
            previous = token.text if token.within is None else ")"
    return total


def _number(token: Token, constants: dict[str, float]) -> float | None:
    if token.within is None:
        literal = _NUMBER.match(token.text)
        return float(literal[0]) if literal else constants.get(token.text)
    value = _sum(token.within, constants) if re.fullmatch(r"|float|vec\d", token.text) else {}
    return value[""] if value.keys() == {""} else None


def _source_text(tokens: list[Token]) -> str:
    return " ".join(
        it.text if it.within is None else f"{it.text}({_source_text(it.within)})" for it in tokens
    )


def _steps_too_fast(tokens: list[Token]) -> bool:
    """Whether a rounded clock, such as `floor(60 * time)`, goes up in nearly every frame."""
    for term in _split(tokens, _BETWEEN_TERMS):
        names = {token.text for token in term}
        quick = names & {"time", "song_time", "iTime"} and _largest(term) > MAX_RESEED_RATE
        if ((quick or "iFrame" in names) and "/" not in names) or any(
            _steps_too_fast(it.within or []) for it in term
        ):
            return True
    return False


def _largest(tokens: list[Token]) -> float:
    numbers = (re.match(r"\d+\.?\d*(e[-+]?\d+)?", token.text) for token in tokens)
    return max((float(number[0]) for number in numbers if number), default=0)


def _nested(words: Iterator[Token], inside: bool = False) -> list[Token]:
    tokens: list[Token] = []
    for word in words:
        if word.text == ")" and inside:
            break
        if word.text == "(":
            called = bool(tokens) and tokens[-1].text.isidentifier() and tokens[-1].within is None
            word = Token(tokens.pop().text if called else "", word.line, _nested(words, inside=True))
        tokens.append(word)
    return tokens


def _split(tokens: list[Token], at: set[str], keep: bool = False) -> list[list[Token]]:
    parts: list[list[Token]] = [[]]
    for token in tokens:
        parts[-1] += [token] * (keep or token.text not in at)
        parts += [[]] * (token.text in at)
    return [part for part in parts if part]
