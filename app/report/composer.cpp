#include "report/composer.h"

#include "charts/chart_export.h"
#include "core/text.h"
#include "present/text/amounts.h"

#include <algorithm>
#include <array>
#include <utility>

namespace ridgepoint {

void Composer::section(const std::string& title, bool inAppendix)
{
    m_pendingSection = title;
    m_inAppendix = inAppendix;
    m_pendingHeading.clear();
    m_workload.clear();
}

void Composer::heading(const std::string& title)
{
    m_pendingHeading = title;
}

void Composer::workloadHeading(const std::string& title)
{
    heading(title);
    m_workload = title;
}

void Composer::open(const std::string& caption)
{
    if (!m_pendingSection.empty()) {
        if (m_inAppendix && m_appendixSections == 0)
            addAppendixTitle();
        addSection(m_inAppendix ? std::string(1, static_cast<char>('A' + m_appendixSections++))
                                : std::to_string(++m_sections),
                   std::exchange(m_pendingSection, {}));
    }
    if (!m_pendingHeading.empty())
        addHeading(std::exchange(m_pendingHeading, {}));
    if (!caption.empty())
        addCaption(caption);
}

void Composer::say(const std::string& text, Voice voice)
{
    if (trimmed(text).empty())
        return;
    open();
    addText(text, voice);
    m_said += text + "\n";
}

void Composer::bullets(std::vector<std::string> sentences)
{
    std::erase(sentences, "");
    if (sentences.empty())
        return;
    open();
    addBullets(sentences);
    m_said += join(sentences, "\n") + "\n";
}

void Composer::table(const Table& table, const TableStyle& style)
{
    if (table.rows.empty() || table.columns.empty())
        return;
    open(table.title);
    addTable(withAmountsInOneForm(table), style);
    note(table.note);
}

void Composer::facts(const std::string& title, const std::vector<Table>& groups)
{
    Table abreast{.columns = std::vector<Column>(4)};
    std::array<size_t, 2> filled{};
    const auto put = [&](size_t side, Cell name, Cell value) {
        const size_t row = filled.at(side)++;
        abreast.rows.resize(std::max(abreast.rows.size(), row + 1), std::vector<Cell>(4));
        abreast.rows[row][2 * side] = std::move(name);
        abreast.rows[row][2 * side + 1] = std::move(value);
    };
    size_t placed = 0;
    for (const Table& group : groups) {
        if (group.rows.empty())
            continue;
        // Groups stand in pairs, with their titles on one line.
        size_t side = placed++ % 2;
        if (side == 0)
            filled.fill(abreast.rows.size());
        if (groups.size() > 1)
            put(side, {.text = group.title, .tone = Tone::Strong}, {});
        for (const std::vector<Cell>& row : group.rows) {
            if (groups.size() == 1 && 2 * filled[0] >= group.rows.size())
                side = 1;
            put(side, {.text = row.at(0).text, .tone = Tone::Muted}, row.at(1));
        }
    }
    if (abreast.rows.empty())
        return;
    open(title);
    addFacts(abreast);
}

void Composer::chart(const ChartSpec& spec, double mostHeight)
{
    if (!hasContent(spec))
        return;
    const std::string title = spec.finding.empty() ? spec.title
                              : spec.title.empty() ? spec.finding
                                                   : spec.title + ": " + spec.finding;
    open(title.empty() || m_workload.empty() ? title : m_workload + " · " + title);
    addChart(spec, mostHeight);
    m_said += spec.title + "\n";
}

} // namespace ridgepoint
