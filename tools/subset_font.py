"""subset_font.py FONT TEXT WEIGHT OUTPUT: one weight of a variable font, cut down.

It keeps TEXT's letters, and those of everyday Chinese, Japanese and Korean.
"""

import sys
from pathlib import Path

from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTFont
from fontTools.varLib.instancer import instantiateVariableFont

# Each national standard lists the letters in daily use first, as a range of two-byte codes.
EVERYDAY_CODES = [
    ("big5", 0xA440, 0xC67E),
    ("gb2312", 0xB0A1, 0xD7F9),
    ("euc_jp", 0xB0A1, 0xCFD3),
    ("euc_kr", 0xB0A1, 0xC8FE),
]
PUNCTUATION_KANA_AND_FULL_WIDTH = [*range(0x3000, 0x3130), *range(0xFF01, 0xFFA0)]


def everyday_letters() -> str:
    decoded = (
        code.to_bytes(2).decode(encoding, errors="ignore")
        for encoding, first, last in EVERYDAY_CODES
        for code in range(first, last + 1)
    )
    return "".join([*decoded, *map(chr, PUNCTUATION_KANA_AND_FULL_WIDTH)])


def main(source: str, text: str, weight: str, output: str) -> None:
    font = TTFont(source, recalcTimestamp=False)
    options = Options(layout_features=[], name_IDs=["*"])
    options.drop_tables += ["BASE", "GDEF", "GPOS", "GSUB", "STAT", "vhea", "vmtx", "VVAR"]
    subsetter = Subsetter(options)
    letters = Path(text).read_text(encoding="utf-8") + everyday_letters()
    subsetter.populate(text="".join(letter for letter in letters if not letter.isascii()))
    subsetter.subset(font)
    instantiateVariableFont(font, {"wght": float(weight)}).save(output)


if __name__ == "__main__":
    main(*sys.argv[1:])
