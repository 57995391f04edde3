#include "ui/meeting/presentation.h"

#include "analysis/sliders.h"
#include "core/text.h"
#include "present/text/phrases.h"
#include "report/subject.h"
#include "scenario/fields/text.h"
#include "scenario/variants.h"
#include "ui/document.h"
#include "ui/meeting/slide_views.h"
#include "ui/theme.h"
#include "ui/widgets/flow_layout.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/tab_order.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QPainter>
#include <QPushButton>

#include <algorithm>

namespace ridgepoint {

Presentation::Presentation(Document& document, QWidget* parent)
    : QWidget(parent, Qt::Window), m_document(document), m_title(new PlainLabel({}, TextStyle::Muted)),
      m_keys(new PlainLabel({}, TextStyle::Muted)), m_view(new SlideView), m_tabRow(new QHBoxLayout),
      m_sliderRow(new QHBoxLayout), m_nextWorkload(makeButton(tr("Next workload (W)"), ButtonStyle::Link)),
      m_reset(makeButton(tr("Reset (R)"), ButtonStyle::Link)),
      m_keep(makeButton(tr("Save as variant (K)"), ButtonStyle::Link)),
      m_export(makeButton(tr("Export slides (E)"), ButtonStyle::Link)),
      m_comparer(std::bind_front(&Presentation::showResults, this), std::bind_front(&Presentation::showFailure, this))
{
    setWindowTitle(tr("Presentation"));
    setAccessibleName(tr("Presentation"));
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
    for (PlainLabel* label : {m_title, m_keys}) {
        label->setElided(true);
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    }
    auto* header = new QHBoxLayout;
    header->addWidget(m_title, 1);
    header->addLayout(m_tabRow);
    auto* layout = new QVBoxLayout(this);
    layout->setSizeConstraint(QLayout::SetNoConstraint);
    layout->addLayout(header);
    layout->addWidget(m_view, 1);
    layout->addLayout(m_sliderRow);
    layout->addLayout(makeFooter());

    m_view->onExplain = [this](const std::string& step) {
        emit m_document.explainRequested(m_results.workload, {}, toQString(step));
    };
    connect(&m_variantJob, &BackgroundJob::failed, this, &Presentation::showMessage);

    m_document.waitUntilCurrent();
    m_results.workload = m_document.results().workload;
    restart();
    connect(&document, &Document::resultsChanged, this, &Presentation::restart);
}

void Presentation::makeTabs()
{
    m_topics = slideTopics(*m_entered, m_results.workload);
    discardWidgets(*m_tabRow);
    m_tabs.clear();
    for (const SlideTopic topic : m_topics) {
        QPushButton* tab = m_tabs.emplace_back(makeButton(toQString(labelOf(topic)), ButtonStyle::Link));
        connect(tab, &QPushButton::clicked, this, [this, topic] { showSlide(topic); });
        tab->setFocusPolicy(Qt::NoFocus); // The digits and arrows reach them; Tab goes straight to the sliders.
        m_tabRow->addWidget(tab);
    }
}

QBoxLayout* Presentation::makeFooter()
{
    QPushButton* leave = makeButton(tr("Exit (Esc)"), ButtonStyle::Link);
    connect(leave, &QPushButton::clicked, this, &QWidget::close);
    connect(m_reset, &QPushButton::clicked, this, &Presentation::resetSliders);
    connect(m_keep, &QPushButton::clicked, this, &Presentation::keepAsVariant);
    connect(m_nextWorkload, &QPushButton::clicked, this, [this] {
        m_topic = m_topic == SlideTopic::Plan ? SlideTopic::Recommendation : m_topic;
        selectWorkload(m_results.workload + 1);
    });
    connect(m_export, &QPushButton::clicked, this,
            [this] { emit exportRequested(m_keep->isEnabled() ? std::optional(variantOfSliders()) : std::nullopt); });
    auto* footer = new QHBoxLayout;
    footer->addWidget(m_keys, 1);
    for (QPushButton* button : {m_reset, m_keep, m_nextWorkload, m_export, leave})
        footer->addWidget(button);
    return footer;
}

void Presentation::showResults(const Results& results)
{
    m_results = results;
    refresh();
}

void Presentation::showFailure(const QString& message)
{
    m_view->setSlide({.title = "The comparison failed", .lead = message.toStdString(), .leadTone = Tone::Bad});
}

void Presentation::showMessage(const QString& text)
{
    m_keys->setText(text);
}

/// Keeping a variant changes the document, but not what is presented, so the sliders stay where they are.
void Presentation::restart()
{
    const auto earlier = std::exchange(m_entered, m_document.results().comparison);
    m_variants.reset();
    m_variantJob.start([this, entered = m_entered](const BackgroundJob::Run& run) {
        EstimateCache cache;
        run.deliver([this, varied = compareVariants(*entered, &cache, [&run] { return run.cancelled(); })] {
            m_variants = varied;
            if (m_topic == SlideTopic::WhatIf)
                refresh();
        });
    });
    if (earlier && earlier->catalog == m_entered->catalog && earlier->scenario.pins == m_entered->scenario.pins &&
        applyVariant(earlier->scenario, {}) == applyVariant(m_entered->scenario, {})) {
        makeTabs();
        applyScale();
        recompare();
        showSlide(m_topic);
    } else {
        selectWorkload(m_results.workload);
    }
}

void Presentation::selectWorkload(size_t workload)
{
    const Scenario& scenario = m_entered->scenario;
    workload %= scenario.workloads.size();
    m_comparer.cancel();
    m_results = {.comparison = m_entered, .workload = workload};
    const bool several = scenario.workloads.size() > 1;
    m_title->setText(toQString(reportTitle(scenario)));
    m_nextWorkload->setVisible(several);

    discardWidgets(*m_sliderRow);
    m_sliders.clear();
    for (const Sweep& sweep : sliderSweeps({*m_entered, workload, &m_cache}))
        m_sliderRow->addWidget(m_sliders.emplace_back(new SlideSlider(sweep, [this] { recompare(); })), 1);
    makeTabs();
    applyScale();
    recompare();
    showSlide(m_topic);
    setFocus();
}

void Presentation::recompare()
{
    Scenario scenario = m_entered->scenario;
    for (const SlideSlider* slider : m_sliders)
        slider->sweep().input.set(scenario, slider->value());
    const auto same = [changes = variantBetween(m_entered->scenario, scenario, {}).changes](const Variant& variant) {
        return variant.changes == changes && variant.models.empty();
    };
    m_reset->setEnabled(slidersMoved());
    m_keep->setEnabled(slidersMoved() && scenario.variants.size() < maxVariants &&
                       std::ranges::none_of(scenario.variants, same));
    // The curves keep the first slider's stretch, so that their axis stands still while the scenario moves along it.
    Sweep axis = m_sliders.front()->sweep();
    axis.value = m_sliders.front()->value();
    m_comparer.request({m_entered->catalog, std::move(scenario), m_results.workload,
                        m_topic == SlideTopic::Curves ? std::optional(axis) : std::nullopt,
                        m_topic == SlideTopic::Risks});
}

bool Presentation::slidersMoved() const
{
    return std::ranges::any_of(m_sliders, [](const SlideSlider* s) { return s->value() != s->sweep().value; });
}

void Presentation::resetSliders()
{
    for (SlideSlider* slider : m_sliders)
        slider->reset();
    recompare();
}

Variant Presentation::variantOfSliders() const
{
    Variant variant;
    std::vector<std::string> values;
    for (const SlideSlider* slider : m_sliders) {
        const Input& input = slider->sweep().input;
        if (slider->value() == slider->sweep().value)
            continue;
        variant.changes[input.path()] = slider->value();
        values.push_back(input.field->label + " " + formatFieldNumber(*input.field, slider->value()));
    }
    variant.name = unusedVariantName(m_document.scenario(), join(values, ", "));
    return variant;
}

void Presentation::keepAsVariant()
{
    const Variant variant = variantOfSliders();
    m_keep->setEnabled(false);
    m_document.edit(tr("Save a variant"), [&](Scenario& scenario) { scenario.variants.push_back(variant); });
}

void Presentation::showSlide(SlideTopic topic)
{
    m_topic = std::ranges::count(m_topics, topic) > 0 ? topic : m_topics.front();
    for (size_t i = 0; i < m_tabs.size(); ++i) {
        const bool current = m_topics[i] == m_topic;
        QFont font = textFont(16 * m_scale, current ? QFont::Bold : QFont::Normal);
        font.setUnderline(current);
        m_tabs[i]->setFont(font);
    }
    const SlideSlider& first = *m_sliders.front();
    showMessage(tr("← → slides · Tab sliders") +
                (first.canDouble()
                     ? tr(" · D doubles the %1").arg(toQString(uncapitalized(first.sweep().input.field->label)))
                     : QString()));
    layout()->activate();
    refresh();
    if (m_topic == SlideTopic::Curves || m_topic == SlideTopic::Risks)
        recompare();
}

void Presentation::keyPressEvent(QKeyEvent* event)
{
    const int last = static_cast<int>(m_topics.size()) - 1;
    const int key = event->key();
    const int current = static_cast<int>(std::ranges::find(m_topics, m_topic) - m_topics.begin());
    const auto go = [this, last](int slide) {
        showSlide(m_topics[std::clamp(slide, 0, last)]);
        setFocus();
    };
    const auto isOneOf = [key](std::initializer_list<int> keys) { return std::ranges::count(keys, key) > 0; };
    if (isOneOf({Qt::Key_Right, Qt::Key_Down, Qt::Key_PageDown, Qt::Key_Space, Qt::Key_Return}))
        go(current + 1);
    else if (isOneOf({Qt::Key_Left, Qt::Key_Up, Qt::Key_PageUp, Qt::Key_Backspace}))
        go(current - 1);
    else if (isOneOf({Qt::Key_Home, Qt::Key_End}))
        go(key == Qt::Key_Home ? 0 : last);
    else if (key >= Qt::Key_1 && key <= Qt::Key_1 + last)
        go(key - Qt::Key_1);
    else if (key == Qt::Key_Escape)
        close();
    else if (key == Qt::Key_R)
        m_reset->click();
    else if (key == Qt::Key_D)
        m_sliders.front()->toggleDouble();
    else if (key == Qt::Key_K)
        m_keep->click();
    else if (key == Qt::Key_E)
        m_export->click();
    else if (key == Qt::Key_W && m_nextWorkload->isVisible())
        m_nextWorkload->click();
    else
        QWidget::keyPressEvent(event);
}

void Presentation::resizeEvent(QResizeEvent* event)
{
    QWidget::resizeEvent(event);
    m_scale = std::max(0.5, std::min(width() / 1366.0, height() / 768.0));
    applyScale();
    showSlide(m_topic);
}

void Presentation::paintEvent(QPaintEvent* /*event*/)
{
    QPainter(this).fillRect(rect(), themeColors().surface);
}

void Presentation::applyScale()
{
    const auto scaled = [this](double pixels) { return qRound(pixels * m_scale); };
    layout()->setContentsMargins(scaled(56), scaled(16), scaled(56), scaled(10));
    layout()->setSpacing(scaled(14));
    m_sliderRow->setSpacing(scaled(36));
    m_title->setFont(textFont(16 * m_scale));
    m_keys->setFont(textFont(14 * m_scale));
    for (QPushButton* button : findChildren<QPushButton*>(Qt::FindDirectChildrenOnly))
        button->setFont(m_keys->font());
    m_view->setScale(m_scale);
    for (SlideSlider* slider : m_sliders)
        slider->setScale(m_scale);
    chainInReadingOrder(*this);
}

void Presentation::refresh()
{
    const Comparison& comparison = *m_results.comparison;
    std::optional<SideBySide> options;
    if (m_topic == SlideTopic::SideBySide)
        options = sideBySide(comparison, m_results.workload, &m_cache);
    Slide slide = slideOn(m_topic, {.comparison = comparison,
                                    .workload = m_results.workload,
                                    .analysis = m_results.analysis.get(),
                                    .curves = m_results.curves.get(),
                                    .options = options ? &*options : nullptr,
                                    .variants = m_variants ? &*m_variants : nullptr,
                                    .entered = m_entered.get()});
    if (slidersMoved()) { // Explanations are of the scenario as entered.
        for (std::vector<Cell>& row : slide.table.rows)
            std::ranges::for_each(row, [](Cell& cell) { cell.step.clear(); });
    }
    m_view->setSlide(std::move(slide));
    emit slideRefreshed();
}

} // namespace ridgepoint
