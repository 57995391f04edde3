#include "ui/meeting/winner_map_card.h"

#include "charts/chart_view.h"
#include "present/meeting/variants.h"
#include "present/meeting/winner_map_chart.h"
#include "ui/document.h"
#include "ui/widgets/live_view.h"
#include "ui/widgets/picker.h"
#include "ui/widgets/plain_text.h"

#include <QPushButton>

#include <algorithm>

namespace ridgepoint {

namespace {

/// Takes the sweep of that path out of the list, or else the first.
Sweep takeMapAxis(std::vector<Sweep>& sweeps, const std::string& path)
{
    auto found = std::ranges::find(sweeps, path, [](const Sweep& sweep) { return sweep.input.path(); });
    if (found == sweeps.end())
        found = sweeps.begin();
    const Sweep taken = *found;
    sweeps.erase(found);
    return taken;
}

} // namespace

WinnerMapCard::WinnerMapCard(Document& document) : m_document(document)
{
    for (size_t axis = 0; axis < m_buttons.size(); ++axis) {
        m_buttons[axis] = makeButton(axis == 0 ? tr("Horizontal axis") : tr("Vertical axis"), ButtonStyle::Link);
        addHeaderWidget(m_buttons[axis]);
        connect(m_buttons[axis], &QPushButton::clicked, this, [this, axis] { pickAxis(axis); });
    }
    view()->setCaptionVisible(true);
    setSpec({.title = "Which option wins where", .caption = "Calculating…"});
    connect(&m_job, &BackgroundJob::failed, this, [this](const QString& message) {
        setSpec({.title = spec().title, .caption = "The map could not be drawn: " + message.toStdString()});
    });
    (new LiveView(this, [this] { refresh(); }))->follow(&document, &Document::resultsChanged);
}

void WinnerMapCard::refresh()
{
    const Results& results = m_document.results();
    std::vector<Sweep> sweeps = sweepsFor(results.comparison->scenario, results.workload);
    const Sweep across = takeMapAxis(sweeps, m_paths[0]);
    const Sweep down = takeMapAxis(sweeps, m_paths[1]);
    m_paths = {across.input.path(), down.input.path()};
    m_buttons[0]->setText(plainButtonText(tr("X axis: %1 ▾").arg(toQString(across.input.field->label))));
    m_buttons[1]->setText(plainButtonText(tr("Y axis: %1 ▾").arg(toQString(down.input.field->label))));
    m_job.start([this, results, across, down](const BackgroundJob::Run& run) {
        const Study study{*results.comparison, results.workload, &m_cache, [&run] { return run.cancelled(); }};
        const WinnerMap map = winnerMap(study, across, down);
        run.deliver([this, chart = winnerMapChart(*results.comparison, results.workload, map)] { setSpec(chart); });
    });
}

void WinnerMapCard::pickAxis(size_t axis)
{
    const Results& results = m_document.results();
    std::vector<PickerItem> items;
    for (const Sweep& sweep : sweepsFor(results.comparison->scenario, results.workload))
        items.push_back(
            {sweep.input.path(), toQString(sweep.input.field->label), toQString(sweep.input.field->section)});
    showPicker(m_buttons[axis], tr("Search the inputs"), std::move(items), [this, axis](const std::string& path) {
        if (m_paths[1 - axis] == path)
            m_paths[1 - axis] = m_paths[axis];
        m_paths[axis] = path;
        refresh();
    });
}

} // namespace ridgepoint
