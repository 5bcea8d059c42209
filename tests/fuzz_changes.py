"""Changes to a fuzz case that keep most of its form, and so get further than random bytes do."""

import re

from fuzz_harness import HEADER, OPTIONS

NUMBERS = (
    *map(str, (0, 1, 2, 3, -1, 0.5, 16, 255, 256, 2**16, 2**31, 2**63 - 1, 1e16, 1e308, -1e308, 1e-320)),
    *("-0", "9" * 20, "9" * 4400, "1e999", "nan", "inf", "²", "٣", "1_0"),
)
WORDS = (
    *"#*.-|+_ SEGABUDPXo@!,;:\"'()[]{}\t\n\r\0\x1b\x0c\xa0\u2028\ufeff█┼│─┌╝ßİ",
    *("", "\n\n", "```", "//", "/*", "null", "true", "[]", "{}", "[[]]", '"inf"', '"\\ud800"', "Level 1\n"),
)


def changed(case, rng):
    """The case after one change, chosen by a `random.Random`."""
    header, data = bytearray(case[:HEADER].ljust(HEADER, b"\0")), case[HEADER:]
    if rng.random() < 0.15:
        place, values = rng.choice(list(enumerate(OPTIONS.values(), 1)))
        header[place] = rng.choice([0, rng.randint(1, len(values))])
    else:
        data = rng.choice([_token, _token, _symbol, _line, _column])(data, rng)
    return bytes(header) + data


def _token(data, rng):
    pattern, words = rng.choice(
        [(rb"-?[0-9.]+", NUMBERS), (rb"(?s).|$", WORDS), (rb'\[[^][]*]|"[^"]*"|\w+', WORDS + NUMBERS)]
    )
    start, end = rng.choice([found.span() for found in re.finditer(pattern, data)] or [(0, 0)])
    return data[:start] + rng.choice(words).encode() + data[end:]


def _symbol(data, rng):
    old = rng.choice(re.findall(rb"(?s)[0-9.]{2,}|.", data) or [b" "])
    return data.replace(old, rng.choice(WORDS + NUMBERS[:4] + ("1e308", "1e-320")).encode())


def _line(data, rng):
    lines = data.split(b"\n")
    start = rng.randrange(len(lines))
    end = rng.choice([start + 1, start + 2, len(lines)])
    part = lines[start:end]
    lines[start:end] = rng.choice([[], part * 2, part[::-1], [b"", *part], [rng.choice(lines)]])
    return b"\n".join(lines)


def _column(data, rng):
    start, width, times = rng.randrange(12), rng.choice([1, 2, 3, 4, 999]), rng.choice([0, 2])
    end = start + width
    return b"\n".join(line[:start] + line[start:end] * times + line[end:] for line in data.split(b"\n"))
