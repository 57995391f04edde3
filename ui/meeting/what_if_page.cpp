#include "ui/meeting/what_if_page.h"

#include "present/meeting/variants.h"
#include "present/text/amounts.h"
#include "present/text/names.h"
#include "present/text/phrases.h"
#include "scenario/variants.h"
#include "ui/document.h"
#include "ui/meeting/variant_editor.h"
#include "ui/meeting/winner_map_card.h"
#include "ui/widgets/live_view.h"
#include "ui/widgets/picker.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/table_view.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QScrollArea>

#include <algorithm>

namespace ridgepoint {

WhatIfPage::WhatIfPage(Document& document)
    : m_document(document), m_editor(new VariantEditor(document)), m_actions(new QWidget),
      m_hint(paragraph(tr("A variant is this scenario with a few inputs changed: traffic doubles, the data must stay "
                          "in the EU, the deadline slips. It inherits all other edits and is saved with the scenario.\n"
                          "\n"
                          "Select one in the table, or add a new one."),
                       TextStyle::Muted)),
      m_effect(paragraph()), m_table(new TableView(tr("Variants and their answers"))),
      m_new(makeButton(tr("New variant"), ButtonStyle::Primary)),
      m_duplicate(makeButton(tr("Duplicate"), ButtonStyle::Link)),
      m_pin(makeButton(tr("Pin its best option"), ButtonStyle::Link)),
      m_workloadChoice(makeButton(tr("Workload"), ButtonStyle::Link)), m_map(new WinnerMapCard(document))
{
    auto* right = new QVBoxLayout;
    right->addWidget(makeTableCard());
    right->addWidget(m_map, 1);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(14, 12, 14, 12);
    layout->setSpacing(12);
    layout->addWidget(makeEditorCard());
    layout->addLayout(right, 1);

    connect(&document, &Document::scenarioChanged, this, &WhatIfPage::showSelection);
    connect(&document, &Document::workloadSelected, this, &WhatIfPage::showSelection);
    connect(&document, &Document::catalogChanged, this, &WhatIfPage::showSelection);
    connect(&m_job, &BackgroundJob::failed, m_effect, &PlainLabel::setText);
    (new LiveView(this, [this] { compareVariants(); }))->follow(&document, &Document::resultsChanged);
    showSelection();
}

bool WhatIfPage::isBusy() const
{
    return m_job.isBusy() || m_map->isBusy();
}

QWidget* WhatIfPage::makeEditorCard()
{
    QPushButton* adopt = makeButton(tr("Apply to scenario"), ButtonStyle::Link);
    QPushButton* remove = makeButton(tr("Delete"), ButtonStyle::Link);
    auto* actions = new QVBoxLayout(m_actions);
    actions->setContentsMargins({});
    actions->setSpacing(4);
    actions->addWidget(new PlainLabel(tr("Effect"), TextStyle::Section));
    actions->addWidget(m_effect);
    actions->addSpacing(6);
    for (QPushButton* button : {m_pin, adopt, m_duplicate, remove})
        actions->addWidget(button);
    connect(m_pin, &QPushButton::clicked, this, &WhatIfPage::pinAnswers);
    connect(adopt, &QPushButton::clicked, this, &WhatIfPage::adoptVariant);
    connect(m_duplicate, &QPushButton::clicked, this, [this] { addVariant(*selectedVariant()); });
    connect(remove, &QPushButton::clicked, this, [this] {
        m_document.edit(tr("Delete a variant"), [this](Scenario& scenario) { removeVariant(scenario, m_row - 1); });
    });

    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins(0, 0, 4, 0);
    column->setSpacing(16);
    column->addWidget(m_hint);
    column->addWidget(m_editor);
    column->addWidget(m_actions);
    column->addStretch();
    auto* scroll = new QScrollArea;
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setFocusPolicy(Qt::NoFocus);
    scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroll->setBackgroundRole(QPalette::Base);
    scroll->setWidgetResizable(true);
    scroll->setWidget(content);
    auto* card = new Card(tr("Variant"));
    card->setFixedWidth(330);
    card->addHeaderWidget(m_new);
    card->body()->addWidget(scroll);
    connect(m_new, &QPushButton::clicked, this, [this] {
        addVariant({.name = "Variant"});
        m_editor->pickInput();
    });
    return card;
}

QWidget* WhatIfPage::makeTableCard()
{
    auto* card = new Card(tr("How each variant changes the answer"));
    card->addHeaderWidget(m_workloadChoice);
    card->body()->addWidget(m_table);
    m_table->setWrapsText(true);
    m_table->setMaximumHeight(260);
    connect(m_table, &TableView::currentTableRowChanged, this, [this](int row) {
        m_row = static_cast<size_t>(std::max(row, 0));
        showSelection();
    });
    connect(m_table, &TableView::explainRequested, this,
            [this](int, int, const QString& step) { emit m_document.explainRequested(m_workload, {}, step); });
    connect(m_workloadChoice, &QPushButton::clicked, this, [this] {
        const Scenario& scenario = m_document.scenario();
        std::vector<PickerItem> items;
        items.reserve(scenario.workloads.size());
        for (size_t i = 0; i < scenario.workloads.size(); ++i)
            items.push_back({std::to_string(i), toQString(workloadTitle(scenario, i))});
        showPicker(m_workloadChoice, tr("Which workload?"), std::move(items),
                   [this](const std::string& index) { m_document.selectWorkload(std::stoul(index)); });
    });
    return card;
}

const Variant* WhatIfPage::selectedVariant() const
{
    const std::vector<Variant>& variants = m_document.scenario().variants;
    return m_row > 0 && m_row <= variants.size() ? &variants[m_row - 1] : nullptr;
}

void WhatIfPage::showSelection()
{
    const Scenario& scenario = m_document.scenario();
    m_row = std::min(m_row, scenario.variants.size());
    m_hint->setVisible(m_row == 0);
    m_editor->setVisible(m_row > 0);
    m_actions->setVisible(m_row > 0);
    if (m_row > 0)
        m_editor->showVariant(m_row - 1);
    for (QPushButton* button : {m_new, m_duplicate})
        button->setEnabled(scenario.variants.size() < maxVariants);
    const QString title = toQString(workloadTitle(scenario, m_document.workload()));
    m_workloadChoice->setText(plainButtonText(fontMetrics().elidedText(title, Qt::ElideRight, 320) + " ▾"));
    m_workloadChoice->setVisible(scenario.workloads.size() > 1);
    showEffect();
}

void WhatIfPage::compareVariants()
{
    m_job.start([this, results = m_document.results()](const BackgroundJob::Run& run) {
        const VariantComparisons varied =
            ridgepoint::compareVariants(*results.comparison, &m_cache, [&run] { return run.cancelled(); });
        run.deliver([this, results, varied] {
            m_base = results.comparison;
            m_workload = results.workload;
            m_varied = varied;
            showAnswers();
        });
    });
}

void WhatIfPage::showAnswers()
{
    m_table->setTable(withAmountsInOneForm(variantsTable(*m_base, m_varied, m_workload)));
    if (m_row <= m_varied.size())
        m_table->selectTableRow(static_cast<int>(m_row));
    showEffect();
}

void WhatIfPage::showEffect()
{
    const Comparison* varied = m_row > 0 && m_row <= m_varied.size() ? m_varied[m_row - 1].get() : nullptr;
    m_effect->setText(varied ? toQString(effectInWords(*m_base, *varied, m_workload)) : QString());
    m_pin->setEnabled(varied && varied->requested(m_workload));
}

void WhatIfPage::addVariant(Variant variant)
{
    variant.name = unusedVariantName(m_document.scenario(), variant.name);
    m_row = m_document.scenario().variants.size() + 1;
    m_document.edit(tr("Add a variant"), [&](Scenario& scenario) { scenario.variants.push_back(variant); });
}

/// With the answer of the scenario as entered beside it, when nothing else is pinned.
void WhatIfPage::pinAnswers()
{
    if (m_base->scenario.variants != m_document.scenario().variants || m_workload != m_document.workload())
        return;
    m_document.edit(tr("Pin a variant's answer"), [this](Scenario& scenario) {
        const auto workload = static_cast<int>(m_workload);
        const Option* entered = m_base->requested(m_workload);
        if (entered && std::ranges::count(scenario.pins, workload, &Pin::workload) == 0)
            togglePin(scenario, {workload, entered->offer->id});
        const Pin pin{workload, m_varied[m_row - 1]->requested(m_workload)->offer->id, selectedVariant()->name};
        if (!isPinned(scenario, pin))
            togglePin(scenario, pin);
    });
    if (onPinned)
        onPinned();
}

void WhatIfPage::adoptVariant()
{
    m_document.edit(tr("Apply a variant to the scenario"),
                    [this](Scenario& scenario) { swapWithVariant(scenario, m_row - 1); });
}

} // namespace ridgepoint
