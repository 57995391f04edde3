#pragma once

#include "present/text/chart_spec.h"
#include "present/text/table.h"

#include <QColor>
#include <QFont>

#include <vector>

namespace ridgepoint {

/// The colors of the window, its charts and the report. Color-blind readers can tell the series apart.
struct Palette {
    QColor text, muted;
    QColor background; ///< Behind the cards.
    QColor surface;    ///< Cards, inputs and paper.
    QColor track;      ///< The empty part of a bar; a table's header.
    QColor border;
    QColor accent;
    QColor onAccent;   ///< Text on the accent.
    QColor accentSoft; ///< A selected row, a chip.
    QColor good, caution, bad;
    std::vector<QColor> series, parts;
    bool dark = false;
    bool print = false; ///< Lines also differ by dash and marker, so that they read in grayscale.

    QColor color(Color color) const;
    /// For text.
    QColor color(Tone tone) const;
    /// Black or white, whichever reads on the fill.
    static QColor textOn(const QColor& fill);
};

const Palette& lightPalette();
const Palette& darkPalette();
const Palette& printPalette();

/// As WCAG defines it: 1 to 21.
double contrastRatio(const QColor& a, const QColor& b);
/// Lato, else the like.
QFont textFont(double pixelSize, QFont::Weight weight = QFont::Normal);

} // namespace ridgepoint
