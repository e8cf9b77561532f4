"""subset_font.py FONT TEXT WEIGHT OUTPUT: one weight of a variable font, with TEXT's letters."""

import sys
from pathlib import Path

from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTFont
from fontTools.varLib.instancer import instantiateVariableFont


def main(source: str, text: str, weight: str, output: str) -> None:
    font = TTFont(source, recalcTimestamp=False)
    options = Options(layout_features=[], name_IDs=["*"])
    options.drop_tables += ["BASE", "GDEF", "GPOS", "GSUB", "STAT", "vhea", "vmtx", "VVAR"]
    subsetter = Subsetter(options)
    letters = Path(text).read_text(encoding="utf-8")
    subsetter.populate(text="".join(letter for letter in letters if not letter.isascii()))
    subsetter.subset(font)
    instantiateVariableFont(font, {"wght": float(weight)}).save(output)


if __name__ == "__main__":
    main(*sys.argv[1:])
