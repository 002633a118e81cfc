"""The top of a LaTeX file: which engine to run, the packages, and the fonts for CJK text."""

PACKAGES = r"\usepackage{amsmath,amssymb,graphicx,booktabs,longtable,tikz}"

# Each font with its bold. The files come with TeX Live, MacTeX and MiKTeX; the names belong to the system.
_HARANO = ("HaranoAjiMincho-Regular.otf", "HaranoAjiGothic-Medium.otf")
_FANDOL = ("FandolSong-Regular.otf", "FandolHei-Regular.otf")
_IPA = ("ipaexm.ttf", "ipaexg.ttf")


def _system(*names: str) -> list[tuple[str, str]]:
    return [(name, f"{name} Bold" if name.startswith("Noto") else name) for name in names]


_JAPANESE = [_HARANO, *_system("Noto Serif CJK JP"), _IPA, *_system("Hiragino Mincho ProN", "Yu Mincho")]
_SIMPLIFIED = [*_system("Noto Serif CJK SC"), _FANDOL, *_system("Songti SC", "simsun.ttc")]
_TRADITIONAL = _system("Noto Serif CJK TC", "Songti TC", "mingliu.ttc")
_KOREAN = [*_system("Noto Serif CJK KR"), ("UnBatang.ttf", "UnBatangBold.ttf"), *_system("Malgun Gothic")]
_FONTS = {
    "ja": [*_JAPANESE, *_SIMPLIFIED[1:]],
    "zh": [*_SIMPLIFIED, _HARANO, _IPA],
    "zh-Hant": [*_TRADITIONAL, _HARANO, *_SIMPLIFIED[1:]],
    "ko": [*_KOREAN, _HARANO, _FANDOL],
}
# For other scripts and symbols; of those that have a character, the last is used.
_SPARE_FONTS = ("Segoe UI Symbol", "Arial Unicode MS", "DejaVu Sans", "DejaVu Serif", "Times New Roman", "cmunrm.otf")

_CJK = r"""\usepackage{iftex}
\ifXeTeX
  \usepackage[AutoFallBack,CJKspace]{xeCJK}
\else\ifLuaTeX
  \usepackage{luatexja-fontspec}
  \ltjsetparameter{jacharrange={-2,-3}}
\else
  \errmessage{This file has CJK text: compile it with xelatex or lualatex}\expandafter\expandafter\expandafter\stop
\fi\fi
% \pcacjk{font}{bold}: the first that is installed is used, and the others supply the characters that it lacks.
\def\pcaspare{}
\newcommand\pcacjk[2]{\IfFontExistsTF{#1}{%
  \ifdefined\pcamain \edef\pcaspare{\pcaspare\ifXeTeX{#1},\else"#1:",\fi}%
  \else \def\pcamain{#1}\IfFontExistsTF{#2}{\def\pcabold{#2}}{\def\pcabold{#1}}\fi}{}}
FONTS
\ifdefined\pcamain\else \errmessage{No CJK font is installed: install haranoaji, fandol or Noto Serif CJK}\fi
\edef\pcasetup{\ifXeTeX
  \noexpand\setCJKmainfont[BoldFont={\pcabold}]{\pcamain}%
  \ifx\pcaspare\empty\else \noexpand\setCJKfallbackfamilyfont{\noexpand\CJKrmdefault}{\pcaspare}\fi
\else
  \directlua{luaotfload.add_fallback("pca", {\pcaspare})}%
  \noexpand\setmainjfont[BoldFont={\pcabold}\ifx\pcaspare\empty\else,RawFeature={fallback=pca}\fi]{\pcamain}%
\fi}\pcasetup
\linespread{1.15}"""

_SPARE = r"""% Characters that pdflatex lacks print as their code points; xelatex and lualatex look for a font.
\ifdefined\Umathcode
  \usepackage{fontspec}
  \def\pcafonts{}
  \newcommand\pcafont[1]{\IfFontExistsTF{#1}{\expandafter\newfontfamily\csname pca#1\endcsname{#1}%
    \expandafter\def\expandafter\pcafonts\expandafter{\pcafonts\pcatry{\csname pca#1\endcsname}}}{}}
FONTS
\fi"""


def preamble(script: str | None, *, rare_characters: bool) -> str:
    if script:
        lines = [
            "% !TeX program = xelatex",
            "% This file has CJK text: compile it with xelatex or lualatex. It picks from the fonts that you have.",
        ]
    else:
        lines = ["% !TeX program = pdflatex", "% Compile with pdflatex; xelatex and lualatex work too."]
    lines += [r"\documentclass[11pt,a4paper]{article}", r"\usepackage[margin=24mm]{geometry}", PACKAGES]
    if script:
        lines.append(_CJK.replace("FONTS", "\n".join(rf"\pcacjk{{{a}}}{{{b}}}" for a, b in _FONTS[script])))
    if rare_characters:
        lines.append(_SPARE.replace("FONTS", "\n".join(rf"  \pcafont{{{name}}}" for name in _SPARE_FONTS)))
    lines += [
        r"\setlength\parindent{0pt}\setlength\parskip{.5\baselineskip plus 2pt}",
        r"\setlength\LTpre{\bigskipamount}\setlength\LTpost{\smallskipamount}",
        r"\clubpenalty10000 \widowpenalty10000 \frenchspacing",
    ]
    return "\n".join(lines)


def fragment_comment(script: str | None) -> str:
    lines = [r"% A fragment for \input. The preamble needs:", f"%   {PACKAGES}"]
    if script:
        lines += [
            "% and, for the CJK text, a class that sets it, or xelatex with:",
            rf"%   \usepackage{{xeCJK}}\setCJKmainfont{{{(_FANDOL if script == 'zh' else _HARANO)[0]}}}",
        ]
    return "\n".join(lines)
