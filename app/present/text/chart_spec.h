#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

// Charts as plain data, worded and ready to draw. All text is literal, never markup.
namespace ridgepoint {

/// A place in the theme's palette, so that one spec serves light, dark and print.
struct Color {
    enum class Scale { Series, PaleSeries, Part, Good, Caution, Bad, Neutral };
    Scale scale = Scale::Series;
    int index = 0; ///< For series and parts; wraps around.

    bool operator==(const Color&) const = default;
};

struct Axis {
    std::string title;
    std::string prefix; ///< Before each tick's number, such as "$".
    std::string suffix; ///< After it, such as "%".
    bool logarithmic = false;
    bool fromZero = true;
    bool signedTicks = false;      ///< "+5%"
    std::optional<double> ceiling; ///< Of a plot's y: lines run off the top rather than stretch the axis beyond it.

    bool operator==(const Axis&) const = default;
};

struct PlotPoint {
    double x = 0;
    double y = 0;
    std::string label; ///< Drawn beside the point where there is room.
    std::string tip;   ///< On hover; empty shows the coordinates.

    bool operator==(const PlotPoint&) const = default;
};

struct PlotSeries {
    enum class Style { Line, DashedLine, Points };
    std::string name;
    Color color;
    Style style = Style::Line;
    std::vector<PlotPoint> points; ///< A y that is not finite leaves a gap.
    std::vector<double> low, high; ///< A range of y for each point; empty when there is none.
    bool jagged = false;           ///< The line is drawn pale, under its trend.

    bool operator==(const PlotSeries&) const = default;
};

struct BarSegment {
    double from = 0;
    double to = 0;
    Color color;
    std::string label; ///< Drawn inside where there is room.
    std::string tip;

    bool operator==(const BarSegment&) const = default;
};

struct PlotSpec {
    Axis x, y;
    std::vector<PlotSeries> series;
    std::vector<PlotPoint> marks;     ///< Ringed: crossings and break-evens.
    std::vector<PlotPoint> verticals; ///< Labeled lines at an x, such as "your scenario".
    bool namedAtEnds = false;         ///< Each line's name stands at its end, in place of a legend.
    std::vector<BarSegment> strip;    ///< Along the x axis: who wins where.
    std::string stripTitle;
    std::string note; ///< A few words in the corner, such as what a dash means.

    bool operator==(const PlotSpec&) const = default;
};

struct Bar {
    std::string label;
    std::string value; ///< Such as "82 of 141 GB".
    std::vector<BarSegment> segments;
    std::optional<double> capacity; ///< An outline from zero.
    std::optional<std::pair<double, double>> range;
    bool highlighted = false;
    std::vector<Color> marks; ///< Dots before the label: the options that it stands for.
    std::string note;         ///< Under the bar where there is room, and on hover.

    bool operator==(const Bar&) const = default;
};

struct LegendEntry {
    std::string label;
    Color color;

    bool operator==(const LegendEntry&) const = default;
};

/// Horizontal bars on one scale: memory fit, cost by part, timelines, tornadoes and packings.
struct BarSpec {
    std::optional<Axis> axis;
    std::vector<Bar> bars;
    std::vector<LegendEntry> legend;
    std::vector<PlotPoint> verticals;
    bool eachToCapacity = false; ///< Instead each bar has a scale of its own, on which its capacity is the full width.

    bool operator==(const BarSpec&) const = default;
};

struct GridCell {
    Color color;
    std::string symbol; ///< Tells cells apart without color.
    std::string tip;
    std::string word; ///< Written in place of the symbol when every cell has room for its own.

    bool operator==(const GridCell&) const = default;
};

struct GridRow {
    std::string label;
    std::vector<GridCell> cells;
    bool highlighted = false;

    bool operator==(const GridRow&) const = default;
};

/// The compatibility matrix, or a map of winners.
struct GridSpec {
    std::string xTitle, yTitle;
    std::vector<std::string> columns;
    std::vector<GridRow> rows;
    std::vector<GridCell> legend;                ///< The tip is the entry's label.
    bool contiguous = false;                     ///< A map without gaps, whose labels are thinned to fit.
    std::vector<std::vector<Color>> columnMarks; ///< Dots over each column: the options that it stands for.

    bool operator==(const GridSpec&) const = default;
};

struct ChartSpec {
    std::string title;
    std::string caption; ///< How to read it; shown alone when there is nothing to draw.
    std::variant<PlotSpec, BarSpec, GridSpec> content;
    std::string finding; ///< The chart's answer in a short sentence, fit for a slide's title; may be empty.

    bool operator==(const ChartSpec&) const = default;
};

} // namespace ridgepoint
