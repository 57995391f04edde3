#include "ui/forms/scenario_form.h"

#include "ui/document.h"
#include "ui/forms/field_group.h"
#include "ui/forms/field_row.h"
#include "ui/forms/fp8_hint.h"
#include "ui/forms/model_row.h"
#include "ui/forms/workload_list.h"
#include "ui/theme.h"
#include "ui/widgets/plain_text.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>

#include <algorithm>
#include <array>
#include <iterator>
#include <string_view>

namespace ridgepoint {

namespace {

std::vector<const Field*> fieldsWhere(const std::function<bool(const Field&)>& wanted)
{
    std::vector<const Field*> found;
    for (const Field& field : fields()) {
        if (wanted(field))
            found.push_back(&field);
    }
    return found;
}

/// The scenario's sections in the table's order, but for the first, whose title already heads the form.
std::vector<std::string> sectionsOfScenarioForm()
{
    std::vector<std::string> sections;
    for (const Field& field : fields()) {
        if (!field.perWorkload && std::count(sections.begin(), sections.end(), field.section) == 0)
            sections.push_back(field.section);
    }
    std::rotate(sections.begin(), sections.begin() + 1, sections.end());
    return sections;
}

/// What the work is, then how much of it there is, then what can multiply the bill. The other basic inputs follow.
constexpr auto leadingWorkloadKeys = std::to_array<std::string_view>({"model_parameters",
                                                                      "model_gflops_per_item",
                                                                      "live",
                                                                      "method",
                                                                      "accelerator",
                                                                      "devices",
                                                                      "utilization",
                                                                      "use_case",
                                                                      "requests_per_s",
                                                                      "peak_to_average",
                                                                      "users",
                                                                      "requests_per_user_per_day",
                                                                      "working_hours_per_day",
                                                                      "working_days_per_week",
                                                                      "tokens",
                                                                      "requests",
                                                                      "items",
                                                                      "rows",
                                                                      "steps",
                                                                      "prompts_per_step",
                                                                      "samples_per_prompt",
                                                                      "deadline_days",
                                                                      "input_tokens",
                                                                      "output_tokens",
                                                                      "cached_input_share",
                                                                      "weight_precision",
                                                                      "max_ttft_ms",
                                                                      "max_tpot_ms",
                                                                      "latency_percentile",
                                                                      "max_latency_ms"});

size_t placeInForm(const Field* field)
{
    return std::ranges::find(leadingWorkloadKeys, field->key) - leadingWorkloadKeys.begin();
}

bool leadsWorkloadForm(const Field& field)
{
    return !field.advanced || field.key == "cached_input_share";
}

/// A daily profile replaces the peak, which must not sway the answer unseen.
QWidget* makeProfileLink(Document& document)
{
    QPushButton* link = makeButton(QObject::tr("The peak comes from your daily profile…"), ButtonStyle::Link);
    const auto refresh = [&document, link] {
        const Workload& work = document.scenario().workloads[document.workload()];
        link->setHidden(demandOf(work.job) != Demand::Rate || work.load.dailyProfile.empty());
    };
    link->hide();
    QObject::connect(&document, &Document::scenarioChanged, link, refresh);
    QObject::connect(&document, &Document::workloadSelected, link, refresh);
    QObject::connect(link, &QPushButton::clicked, link, [&document] { emit document.fieldRequested("daily_profile"); });
    QMetaObject::invokeMethod(link, refresh, Qt::QueuedConnection);
    return link;
}

QString foldTitleOf(const std::string& section)
{
    static const std::map<std::string, const char*> hints{{"Limits", "Budget, lead times, compliance"},
                                                          {"Finance", "Finance, price trend, API prices"},
                                                          {"Scenario", "Description, date, pipeline"}};
    const auto hint = hints.find(section);
    return hint == hints.end() ? toQString(section) : QObject::tr(hint->second);
}

} // namespace

ScenarioForm::ScenarioForm(Document& document) : m_document(document)
{
    auto* content = new QWidget;
    m_layout = new QVBoxLayout(content);
    m_layout->setContentsMargins(14, 12, 12, 14);
    m_layout->setSpacing(6);

    auto* title = new FieldRow(document, *findField("name", false));
    title->setLabelWidth(0);
    auto* titleEdit = title->findChild<QLineEdit*>();
    titleEdit->setFont(textFont(14, QFont::Bold));
    titleEdit->setPlaceholderText(tr("Name this decision"));
    m_layout->addWidget(title);
    m_layout->addSpacing(2);
    addWorkloadInputs();
    addScenarioInputs();
    m_layout->addStretch();

    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    setWidgetResizable(true);
    setWidget(content);
    content->setBackgroundRole(QPalette::Base);
}

void ScenarioForm::addWorkloadInputs()
{
    m_layout->addWidget(new WorkloadList(m_document));
    addGroup({findField("kind", true)});
    auto* model = new ModelRow(m_document);
    m_layout->addWidget(model);
    model->refresh();
    Fields leading = fieldsWhere(
        [](const Field& field) { return field.perWorkload && leadsWorkloadForm(field) && field.key != "kind"; });
    std::ranges::stable_sort(leading, {}, placeInForm);
    const auto takeUpTo = [&leading](std::string_view key) {
        const size_t last = placeInForm(findField(key, true));
        const auto end = std::ranges::find_if(leading, [&](const Field* field) { return placeInForm(field) > last; });
        Fields taken(leading.begin(), end);
        leading.erase(leading.begin(), end);
        return taken;
    };
    addGroup(takeUpTo("peak_to_average"));
    m_layout->addWidget(makeProfileLink(m_document));
    addGroup(takeUpTo("working_days_per_week"), tr("Users and working hours"));
    m_groups.back()->unfoldWhenSet();
    addGroup(takeUpTo("weight_precision"));
    m_layout->addWidget(makeFp8Hint(m_document));
    addGroup(leading);
    addGroup(fieldsWhere([](const Field& field) { return field.perWorkload && !leadsWorkloadForm(field); }),
             tr("More workload settings"));
}

void ScenarioForm::addScenarioInputs()
{
    const auto ofSection = [](const std::string& section, bool advanced) {
        return fieldsWhere([&](const Field& field) {
            return !field.perWorkload && field.section == section && field.advanced == advanced && field.key != "name";
        });
    };
    const std::vector<std::string> sections = sectionsOfScenarioForm();
    Fields basic;
    for (const std::string& section : sections)
        std::ranges::copy(ofSection(section, false), std::back_inserter(basic));
    // The horizon multiplies every bill that runs on.
    std::stable_partition(basic.begin(), basic.end(), [](const Field* field) { return field->section == "Finance"; });
    addHeading(tr("Requirements"));
    addGroup(basic);
    addHeading(tr("Terms and assumptions"));
    for (const std::string& section : sections) {
        if (const Fields advanced = ofSection(section, true); !advanced.empty())
            addGroup(advanced, foldTitleOf(section));
    }
}

void ScenarioForm::addGroup(const Fields& fields, const QString& foldTitle)
{
    m_groups.push_back(new FieldGroup(m_document, fields, foldTitle));
    m_layout->addWidget(m_groups.back());
}

void ScenarioForm::addHeading(const QString& text)
{
    m_layout->addSpacing(8);
    m_layout->addWidget(new PlainLabel(text, TextStyle::Section));
}

QWidget* ScenarioForm::findRow(const std::string& path)
{
    static const QRegularExpression ofWorkload(R"(^workload(?:s\[(\d+)\])?\.(.*))");
    const QRegularExpressionMatch match = ofWorkload.match(toQString(path));
    if (!match.captured(1).isEmpty())
        m_document.selectWorkload(match.captured(1).toUInt());
    const std::string key = match.hasMatch() ? match.captured(2).toStdString() : path;
    const Field* field = findField(key, match.hasMatch());
    field = field ? field : findField(key, true);
    for (FieldGroup* group : m_groups) {
        if (QWidget* row = field ? group->reveal(*field) : nullptr)
            return row;
    }
    if (key.starts_with("model"))
        return findChild<QWidget*>("workload.model");
    return key == "name" ? findChild<QWidget*>("name") : nullptr;
}

QWidget* ScenarioForm::reveal(const QString& path)
{
    QWidget* row = findRow(path.toStdString());
    if (!row)
        return nullptr;
    // Rows that have just been made have no place until their layouts have run, each of which wakes the one above.
    for (int level = 0; level < 4; ++level)
        QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    ensureVisible(0, row->mapTo(widget(), row->rect().center()).y(), 0, viewport()->height() / 4);
    row->setFocus(Qt::TabFocusReason);
    return row;
}

} // namespace ridgepoint
