#include "report/pdf/pdf.h"

#include "report/pdf/text.h"
#include "report/sections.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace ridgepoint {
namespace {

constexpr QMarginsF pageMargins(66, 66, 66, 68);
constexpr int leastSectionsForContents = 5;
constexpr int contentsColumns = 3;
constexpr double contentsLine = 17;
constexpr double leastSectionOpening = 130;

/// Strips that must stay on one page.
struct StripRun {
    size_t last = 0;
    double height = 0;
};

/// A section opens with more than a line or two.
StripRun runFrom(const std::vector<Strip>& strips, size_t first)
{
    StripRun run{first, strips[first].height};
    const double least = strips[first].section.isEmpty() ? 0 : leastSectionOpening;
    for (size_t next = first + 1; next < strips.size(); run.last = next++) {
        if (!strips[next - 1].keepWithNext && (run.height >= least || !strips[next].section.isEmpty()))
            break;
        run.height += strips[next].spaceBefore + strips[next].height;
    }
    return run;
}

/// The height of the run, after lowering a plot at its end if that lets it into the room.
double fitRun(std::vector<Strip>& strips, size_t first, double room)
{
    const StripRun run = runFrom(strips, first);
    Strip& last = strips[run.last];
    const double excess = std::ceil(run.height - room + 0.5);
    if (run.height <= room || excess > last.give)
        return run.height;
    const Strip lowered = last.lowered(last.height - excess);
    last.height = lowered.height;
    last.paint = lowered.paint;
    last.give -= excess;
    return run.height - excess;
}

/// Says less until it fits above the signatures; the pages that follow say the rest.
PageComposer summaryPage(const QSizeF& size, const ReportInput& input)
{
    constexpr double chartTitleAndGaps = 56;
    constexpr double leastChartHeight = 130;
    for (size_t most = fullestSummary;; --most) {
        PageComposer page(size.width(), size.height());
        writeSummary(page, input, most);
        const double room = page.room() - PageComposer::signatureHeight;
        if (room < 12 && most > 0)
            continue;
        PageComposer charted = page;
        if (room - chartTitleAndGaps >= leastChartHeight) {
            const ChartSpec chart = summaryChart(input);
            // Bars cannot be squeezed as a plot can.
            charted.chart(chart, std::holds_alternative<PlotSpec>(chart.content) ? room - chartTitleAndGaps : HUGE_VAL);
        }
        PageComposer& chosen = charted.room() >= PageComposer::signatureHeight + 12 ? charted : page;
        if (input.comparison.decision)
            chosen.signatures();
        return chosen;
    }
}

} // namespace

ReportPages::ReportPages(const ReportSubject& subject)
    : Pages(QPageSize(subject.comparison->scenario.report.paper == Paper::Letter ? QPageSize::Letter : QPageSize::A4),
            oneLine(reportTitle(subject.comparison->scenario)), typedText(subject.comparison->scenario))
{
    ReportInput input(subject);
    m_owner = oneLine(input.settings.organisation);
    m_footer = oneLine(input.footer());
    const PageComposer summary = summaryPage(body().size(), input);
    flow(summary.strips());
    input.firstPage = summary.said();

    PageComposer composer(body().width(), body().height());
    writeSections(composer, input);
    std::vector<Strip> strips = composer.strips();
    const auto sections = std::ranges::count_if(strips, [](const Strip& strip) { return !strip.section.isEmpty(); });
    const size_t contentsPage = m_pages.size();
    if (sections >= leastSectionsForContents) {
        const auto rows = (sections + contentsColumns - 1) / contentsColumns;
        strips.insert(strips.begin(), {.height = contentsLine * static_cast<double>(rows)});
    }
    flow(strips);
    if (sections >= leastSectionsForContents)
        listContents(contentsPage);
}

ReportPages::ReportPages(const std::string& title, const std::function<void(Composer&)>& write)
    : Pages(QPageSize(QPageSize::A4), oneLine(title), oneLine(title)), m_footer(oneLine(programNameAndVersion()))
{
    PageComposer composer(body().width(), body().height());
    write(composer);
    flow(composer.strips());
}

QRectF ReportPages::body() const
{
    return QRectF({}, size()).marginsRemoved(pageMargins);
}

void ReportPages::flow(std::vector<Strip> strips)
{
    const double height = body().height();
    double top = 0;
    for (size_t index = 0; index < strips.size(); ++index) {
        const Strip& strip = strips[index];
        const bool startsRun = index == 0 || !strips[index - 1].keepWithNext;
        top += strip.spaceBefore;
        const double run = startsRun ? fitRun(strips, index, height - top) : strip.height;
        if (index == 0 || (strip.startsPage && top > height / 4) ||
            top + (run < height * 0.9 ? run : strip.height) > height) {
            m_pages.emplace_back();
            top = 0;
            if (strip.repeatedHeader) {
                m_pages.back().push_back({top, *strip.repeatedHeader});
                top += strip.repeatedHeader->height;
            }
        }
        m_pages.back().push_back({top, strip});
        top += strip.height;
    }
}

/// Fills the strip that was kept free at the top of the page.
void ReportPages::listContents(size_t page)
{
    std::vector<std::pair<QString, size_t>> entries;
    for (size_t number = 0; number < m_pages.size(); ++number)
        for (const Placed& placed : m_pages[number])
            if (!placed.strip.section.isEmpty())
                entries.emplace_back(placed.strip.section, number + 1);
    m_pages[page].front().strip.paint = [entries, width = body().width()](QPainter& painter) {
        constexpr double gutter = 24;
        const double column = (width + gutter) / contentsColumns - gutter;
        const auto rows = static_cast<int>((entries.size() + contentsColumns - 1) / contentsColumns);
        int index = 0;
        for (const auto& [name, number] : entries) {
            const auto [across, down] = std::div(index++, rows);
            const QPointF at((column + gutter) * across, contentsLine * down);
            const TextLook muted{.size = 10, .color = printPalette().muted};
            TextBlock(name.section(' ', 0, 0), muted, 14).paint(painter, at);
            TextBlock(name.section(' ', 1).trimmed(), {.size = 10}, column - 32, 1).paint(painter, at + QPointF(17, 0));
            TextBlock(QString::number(number), muted, column).paint(painter, at, Qt::AlignRight);
            paintRule(painter, at.x(), at.x() + column, at.y() + contentsLine - 1.5, printPalette().border, 0.4);
        }
    };
}

void ReportPages::paintMargins(QPainter& painter, int page) const
{
    const QRectF area = body();
    const TextLook look{.size = 9, .color = printPalette().muted};
    if (page > 0) {
        const double top = area.top() - 34;
        TextBlock(title(), look, area.width() * 0.68, 1).paint(painter, {area.left(), top});
        TextBlock(m_owner, look, area.width() * 0.3, 1)
            .paint(painter, {area.left() + area.width() * 0.7, top}, Qt::AlignRight);
    }
    const QPointF foot(area.left(), area.bottom() + 24);
    TextBlock(m_footer, look, area.width() - 80, 1).paint(painter, foot);
    TextBlock(QString("Page %1 of %2").arg(page + 1).arg(count()), look, area.width())
        .paint(painter, foot, Qt::AlignRight);
}

void ReportPages::paint(QPainter& painter, int page) const
{
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform | QPainter::LosslessImageRendering);
    painter.setLayoutDirection(Qt::LeftToRight);
    for (const Placed& placed : m_pages.at(page)) {
        painter.save();
        painter.translate(body().left(), body().top() + placed.top);
        placed.strip.paint(painter);
        painter.restore();
    }
    paintMargins(painter, page);
}

} // namespace ridgepoint
