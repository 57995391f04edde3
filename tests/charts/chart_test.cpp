#include "charts/canvas.h"
#include "charts/chart_view.h"
#include "charts/curve_layer.h"
#include "charts/scale.h"
#include "charts/trend.h"
#include "support/suite.h"

#include <QPainter>
#include <QSvgRenderer>
#include <QTemporaryDir>
#include <QTest>

#include <cmath>
#include <map>

using namespace ridgepoint;

namespace {

const std::string markupLikeName = "<b>x</b> R&D %1 日本語";

ChartSpec samplePlot()
{
    PlotSpec plot{.x = {.title = "Utilisation", .suffix = "%"}, .y = {.title = "Total cost", .prefix = "$"}};
    for (int line = 0; line < 5; ++line) {
        PlotSeries series{.name = line == 4 ? markupLikeName : "H100 SXM, plan " + std::to_string(line),
                          .color = {.index = line},
                          .style = line == 3 ? PlotSeries::Style::DashedLine : PlotSeries::Style::Line};
        for (int x = 0; x <= 100; x += 4) {
            const double y = line == 2 && x > 40 && x < 60 ? NAN : line * 3e5 + x * (2e4 - line * 4e3);
            series.points.push_back({static_cast<double>(x), y});
            if (line == 0) {
                series.low.push_back(y * 0.85);
                series.high.push_back(y * 1.2);
            }
        }
        plot.series.push_back(series);
    }
    plot.marks = {{75, 1.5e6, "Buying wins above 75%"}, {76, 1.52e6, "A second crossing"}};
    plot.verticals = {{60, 0, "Your scenario"}, {62, 0, "Last year"}};
    return {"Cost against utilisation " + markupLikeName, "Rings mark where the cheapest option changes.", plot};
}

/// Three lines end at one height, and one runs off the top.
ChartSpec sampleRace()
{
    PlotSpec plot{.x = {.title = "Load"},
                  .y = {.title = "Present value", .ceiling = 30},
                  .verticals = {{.x = 1, .label = "You are here"}},
                  .namedAtEnds = true,
                  .strip = {{0, 4, {}, "H100"}, {4, 10, {.index = 1}, markupLikeName}},
                  .stripTitle = "Cheapest",
                  .note = "Dashed: has a caveat"};
    for (const double end : {10.0, 10.1, 10.2, 500.0})
        plot.series.push_back(
            {.name = "Line " + std::to_string(plot.series.size()), .points = {{0, 5}, {5, 8}, {10, end}}});
    return {"Cost", "", plot, "H100 wins below 4"};
}

ChartSpec sampleBars(int count = 5)
{
    BarSpec bars{.axis = Axis{.title = "Memory of one device", .suffix = " GB"}};
    for (int part = 0; part < 3; ++part)
        bars.legend.push_back({"Part " + std::to_string(part), {Color::Scale::Part, part}});
    for (int row = 0; row < count; ++row) {
        Bar bar{.label = row == 1 ? markupLikeName : "8 × accelerator " + std::to_string(row),
                .value = "60 of 80 GB",
                .capacity = 80 + row * 20,
                .highlighted = row == 0};
        for (int part = 0; part < 3; ++part)
            bar.segments.push_back({part * 20.0,
                                    part * 20.0 + 20,
                                    {Color::Scale::Part, part},
                                    "20 GB",
                                    "Row " + std::to_string(row) + ", part " + std::to_string(part)});
        if (row == 2)
            bar.range = {50, 75};
        bars.bars.push_back(bar);
    }
    return {"Memory fit", "The outline is the capacity.", bars};
}

ChartSpec sampleGrid(bool contiguous)
{
    GridSpec grid{.xTitle = "Requests per second", .yTitle = "Months", .contiguous = contiguous};
    grid.legend = {{{Color::Scale::Good}, "●", "Native"}, {{Color::Scale::Caution}, "◐", "With caveats"}};
    for (int column = 0; column < 12; ++column)
        grid.columns.push_back(contiguous ? std::to_string(column * 100) : "Platform " + std::to_string(column));
    for (int row = 0; row < 9; ++row) {
        grid.rows.push_back({.label = "Software " + std::to_string(row), .highlighted = row < 2});
        for (int column = 0; column < 12; ++column)
            grid.rows.back().cells.push_back(grid.legend[column > row ? 1 : 0]);
    }
    return {"Compatibility", "", grid};
}

ChartLayout layoutOf(const ChartSpec& spec, const QSize& size, const ChartStyle& style = {})
{
    QImage image(size, QImage::Format_RGB32);
    QPainter painter(&image);
    CurveLayer curves;
    return drawChart(painter, image.rect(), spec, style, curves);
}

/// The color as seen without green cones, by the matrix of Machado, Oliveira and Fernandes (2009).
std::array<double, 3> seenByDeuteranope(const QColor& color)
{
    const std::array<double, 3> linear{std::pow(color.redF(), 2.2), std::pow(color.greenF(), 2.2),
                                       std::pow(color.blueF(), 2.2)};
    const auto mix = [&](double r, double g, double b) {
        return std::pow(std::clamp(r * linear[0] + g * linear[1] + b * linear[2], 0.0, 1.0), 1 / 2.2);
    };
    return {mix(0.367, 0.861, -0.228), mix(0.280, 0.673, 0.047), mix(-0.012, 0.043, 0.969)};
}

} // namespace

class ChartTest : public QObject {
    Q_OBJECT

private slots:
    void labelsNeitherOverlapNorLeaveTheChart()
    {
        for (const ChartSpec& spec :
             {samplePlot(), sampleRace(), sampleBars(), sampleBars(40), sampleGrid(false), sampleGrid(true)})
            for (const QSize size : {QSize(200, 140), QSize(330, 210), QSize(640, 300), QSize(1700, 800)}) {
                const ChartLayout layout = layoutOf(spec, size, {.fontScale = size.width() > 1000 ? 1.8 : 1});
                QVERIFY(!layout.labels.empty());
                for (size_t index = 0; index < layout.labels.size(); ++index) {
                    const QRectF box = layout.labels[index].first.adjusted(1, 1, -1, -1);
                    const QString& text = layout.labels[index].second;
                    QVERIFY2(QRectF({}, size).contains(box), qPrintable(text));
                    for (size_t other = 0; other < index; ++other)
                        QVERIFY2(!box.intersects(layout.labels[other].first),
                                 qPrintable(text + " / " + layout.labels[other].second));
                }
            }
    }

    void everyLineIsNamedAtItsEndInTheOrderOfTheEnds()
    {
        const ChartLayout layout = layoutOf(sampleRace(), {420, 240});
        std::map<double, QString> names;
        for (const auto& [box, text] : layout.labels) {
            if (text.startsWith("Line ") && box.left() > layout.plotArea.right())
                names[box.top()] = text;
        }
        QStringList downward;
        for (const auto& name : names)
            downward << name.second;
        QCOMPARE(downward, (QStringList{"Line 3", "Line 2", "Line 1", "Line 0"}));
    }

    void everyRowShowsAtTheChartsOwnHeight()
    {
        const ChartSpec spec = sampleBars(40);
        const int height = static_cast<int>(std::ceil(chartHeight(spec, {}, 600)));
        QCOMPARE(layoutOf(spec, {600, height}).visibleRows, size_t{40});
    }

    void ticksAreRound()
    {
        const AxisScale money({.prefix = "$"}, {.least = 3e5, .greatest = 1.9e6}, 4, AxisScale::Ends::Rounded);
        QCOMPARE(money.ticks(), (std::vector<double>{0, 5e5, 1e6, 1.5e6, 2e6}));
        QCOMPARE(money.label(1.5e6), std::string("$1.5M"));
        const AxisScale decades({.logarithmic = true}, {.least = 1, .greatest = 1e4}, 5, AxisScale::Ends::Tight);
        QCOMPARE(decades.ticks(), (std::vector<double>{1, 10, 100, 1000, 10000}));
        QCOMPARE(decades.share(100), 0.5);
    }

    void valuesThatAnAxisCannotShowLeaveTheRest()
    {
        const PlotSpec plot{.x = {.logarithmic = true},
                            .y = {.logarithmic = true},
                            .series = {{.points = {{0, 1}, {1, 0}, {2, NAN}, {3, 5}, {4, INFINITY}, {5, 5}}}}};
        QCOMPARE(layoutOf({.content = plot}, {400, 300}).targets.size(), size_t{2});
    }

    void curvesPassThroughTheirPoints()
    {
        ChartView view;
        view.resize(500, 300);
        view.setSpec(samplePlot());
        view.grab();
        const ChartSpec spec{.content = PlotSpec{.series = {{.points = {{0, 0}, {5, 8}, {10, 9}}}}}};
        view.setSpec(spec);
        const QPoint middle = layoutOf(spec, {496, 296}).targets[1].area.center().toPoint() + QPoint(2, 2);
        QVERIFY(contrastRatio(view.grab().toImage().pixelColor(middle), lightPalette().series[0]) < 1.5);
        QCOMPARE(view.tipAt(middle), "5\n8");
    }

    void aTrendRunsThroughTheMiddleOfTheTeethAndKeepsGaps()
    {
        QPolygonF teeth;
        for (int i = 0; i <= 40; ++i)
            teeth << QPointF(i / 40.0, i > 35 ? NAN : 0.8 - i / 100.0 + (i % 2 == 0 ? 0.1 : -0.1));
        const QPolygonF trend = trendOf(teeth);
        for (int i = 5; i <= 30; ++i)
            QVERIFY(std::abs(trend[i].y() - (0.8 - i / 100.0)) < 0.005);
        QVERIFY(!isGap(trend[35]) && isGap(trend[36]));
    }

    void keysReachRowsThatDoNotFit()
    {
        ChartView view;
        view.resize(500, 200);
        view.setSpec(sampleBars(40));
        size_t activated = 0;
        view.onActivated = [&](size_t row, size_t) { activated = row; };
        for (int press = 0; press < 40; ++press)
            QTest::keyClick(&view, Qt::Key_Down);
        QTest::keyClick(&view, Qt::Key_Return);
        QCOMPARE(activated, size_t{39});
    }

    void savesAsPngAndSvgWithTextAsTyped()
    {
        const QTemporaryDir folder;
        ChartView view;
        view.setSpec(samplePlot());
        QVERIFY(view.saveTo(folder.filePath("chart.png")));
        QCOMPARE(QImage(folder.filePath("chart.png")).width(), 1800);
        QVERIFY(view.saveTo(folder.filePath("chart.svg")));
        QVERIFY(QSvgRenderer(folder.filePath("chart.svg")).isValid());
        QVERIFY(chartAsSvg(samplePlot(), {}, 900).contains("&lt;b&gt;x&lt;/b&gt; R&amp;D %1"));
        QVERIFY(!view.saveTo(folder.filePath("missing/chart.png")));
    }

    void dashedLineIsNotFilled()
    {
        const PlotSeries valley{
            .name = "Valley", .style = PlotSeries::Style::DashedLine, .points = {{0, 10}, {5, 0}, {10, 10}}};
        const PlotSeries floor{.name = "Floor", .points = {{0, 0}, {10, 0}}};
        QImage image(600, 400, QImage::Format_RGB32);
        image.fill(Qt::white);
        QPainter painter(&image);
        paintChart(painter, image.rect(), {.content = PlotSpec{.series = {valley, floor}}},
                   {.palette = printPalette()});
        int blank = 0;
        for (int y = 100; y < 200; ++y)
            blank += image.pixelColor(310, y) == Qt::white ? 1 : 0;
        QVERIFY(blank > 90); // All but the grid lines.
    }

    void palettesAreLegibleAndDistinct()
    {
        for (const Palette* palette : {&lightPalette(), &darkPalette(), &printPalette()}) {
            for (const Tone tone : {Tone::Plain, Tone::Muted, Tone::Good, Tone::Caution, Tone::Bad})
                QVERIFY(contrastRatio(palette->color(tone), palette->surface) >= 4.5);
            for (size_t first = 0; first < 6; ++first) {
                QVERIFY(contrastRatio(palette->parts[first], palette->parts[first + 1]) > 1.1);
                for (size_t second = 0; second < first; ++second) {
                    const auto a = seenByDeuteranope(palette->series[first]);
                    const auto b = seenByDeuteranope(palette->series[second]);
                    QVERIFY(std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]) > 0.1);
                }
            }
        }
    }
};

RIDGEPOINT_TEST(ChartTest)
#include "chart_test.moc"
