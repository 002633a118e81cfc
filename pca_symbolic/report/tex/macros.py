"""The macros that the body of a LaTeX file uses.

Only TeX knows how wide a formula is, so fitting to the page is done here and not in Python. The macros
allocate no register and use \\providecommand, so a fragment can be input any number of times.
"""

MACROS = r"""% \pcafit{box}: shrink a box, if need be, to the width and the height of the page.
\providecommand\pcafit[1]{{\setbox0\hbox{#1}%
  \ifdim\wd0>\linewidth \setbox0\hbox{\resizebox{.999\linewidth}{!}{\box0}}\fi
  \ifdim\dimexpr\ht0+\dp0>.9\textheight \setbox0\hbox{\resizebox*{!}{.9\textheight}{\box0}}\fi
  \leavevmode\box0}}
% \pcaslices: set the rows of box 2 one by one, so that they shrink alike and a page can end between them.
\providecommand\pcaslices{\par\addvspace{\medskipamount}{\vbadness10000 \vfuzz\maxdimen \splittopskip0pt
  \parskip0pt \dimen2\wd2
  \loop \setbox4\vsplit2 to0pt \setbox4\vbox{\unvbox4}\wd4\dimen2
    \nointerlineskip\noindent\makebox[\linewidth]{\pcafit{\box4}}\par
  \ifvoid2 \else\repeat}\medskip}
% \pcadisplay{rows}: align* where that fits the page. Only a tall one may break across pages.
\providecommand\pcadisplay[1]{{\setbox2\vbox{\def\\{\cr}\baselineskip0pt \lineskip0pt
    \halign{\hfil$\displaystyle##$&$\displaystyle{}##$\hfil\cr#1\crcr}}%
  \ifdim\ifdim\ht2>.8\textheight\maxdimen\else\wd2\fi>\dimexpr\linewidth-2pt\relax
    \setbox2\vbox{\def\\{\cr\noalign{\kern3pt\penalty0\hrule height0pt\kern3pt}}\offinterlineskip
      \halign{\strut\hfil$\displaystyle##$&$\displaystyle{}##$\hfil\cr#1\crcr}}\pcaslices
  \else \ifdim\ht2>.2\textheight \allowdisplaybreaks[1]\fi
    \ifvmode\noindent\fi \ifnum\lastnodetype<0 \abovedisplayskip0pt \fi % After a heading or another display.
    \begin{align*}#1\end{align*}\fi}}
% \pcainline{formula}: a long formula in a sentence.
\providecommand\pcainline[1]{{\setbox0\hbox{#1}\ifdim\wd0>.9\linewidth
  \leavevmode\resizebox{.9\linewidth}{!}{\box0}\else#1\fi}}
% \pcatable{columns}{header}{rows}: a longtable; if it is too wide, a longtable of its rows, each shrunk alike.
\providecommand\pcarow{\setbox4\vsplit8 to0pt \setbox4\vbox{\unvbox4}\wd4\pcawidth\pcafit{\box4}}
\providecommand\pcarows{\ifvoid8 \expandafter\pcaend\else\expandafter\pcamore\fi}
\providecommand\pcamore{\pcarow\\\pcarows}\providecommand\pcaend{}
\providecommand\pcatable[3]{\par{\setbox8\vbox{\def\\{\cr\noalign{\penalty0}}\offinterlineskip
    \halign{\strut\kern\tabcolsep##\hfil\kern\tabcolsep&&\kern\tabcolsep\hfil##\kern\tabcolsep\cr#2\\#3\crcr}}%
  \LTchunksize1000
  \ifdim\wd8>\linewidth \edef\pcawidth{\the\wd8}\vbadness10000 \vfuzz\maxdimen \splittopskip0pt \def\arraystretch{0}%
    \def\pcabody{\begin{longtable}{@{}c@{}}\toprule\pcarow\\\midrule\endhead\bottomrule\endfoot
      \pcarows\end{longtable}}%
  \else % The first foot is thrown away: it gives the header its widths in one run.
    \def\pcabody{\begin{longtable}{#1}#3\endfoot\toprule#2\\\midrule\endhead\bottomrule\endfoot#3\end{longtable}}%
  \fi\pcabody}}
% \pcaroom{cell}: leave room above and below a fraction.
\providecommand\pcaroom[1]{{\setbox0\hbox{#1}%
  \vrule width0pt height\dimexpr\ht0+2pt\relax depth\dimexpr\dp0+2pt\relax\box0}}
% \pcareason{text}: the reason beside a step.
\providecommand\pcareason[1]{{\footnotesize #1}}
% \pcabreak: a very long word may break here.
\providecommand\pcabreak{\nobreak\hskip0pt plus6em\penalty50 \hskip0pt plus-6em\relax}
% \pcaglyph{hex}: the character if a font has it, and its code point if not.
\providecommand\pcafonts{}
\providecommand\pcaglyph[1]{{\def\pcafound{\typeout{No glyph for U+#1}[U+#1]\pcabreak}%
  \ifdefined\Umathcode
    \def\pcatry##1{{##1\iffontchar\font"#1 \aftergroup\pcayes\else\aftergroup\pcano\fi}{##1}}%
    \def\pcayes##1{\def\pcafound{##1\char"#1 }}\def\pcano##1{}\pcafonts\pcatry{}%
  \fi\pcafound}}
\ifnum\value{MaxMatrixCols}<COLUMNS \setcounter{MaxMatrixCols}{COLUMNS}\fi
\tolerance2000 \emergencystretch.5\linewidth
"""
