#include "ui/forms/field_row.h"

#include "analysis/sweep.h"
#include "models/default_workload.h"
#include "ui/document.h"
#include "ui/forms/field_editor.h"
#include "ui/widgets/plain_text.h"

#include <QGridLayout>
#include <QHideEvent>
#include <QSlider>

namespace ridgepoint {

namespace {

Input selectedInput(const Document& document, const Field& field)
{
    return {&field, field.perWorkload ? document.workload() : 0};
}

} // namespace

FieldRow::FieldRow(Document& document, const Field& field, bool withSlider, QWidget* parent)
    : QWidget(parent), m_document(document), m_field(field), m_hasSlider(withSlider),
      m_label(new PlainLabel(toQString(field.label), TextStyle::Body, this)),
      m_editor(FieldEditor::create(field, document.catalog(), withSlider, this)),
      m_problem(new PlainLabel({}, TextStyle::Bad, this))
{
    setObjectName(toQString(field.perWorkload ? "workload." + field.key : field.key));
    setToolTip(plainTip(helpFor(field, *document.catalog())));
    setFocusProxy(m_editor);
    m_label->setWordWrap(true);
    m_label->setMinimumHeight(28);
    m_problem->setWordWrap(true);
    m_problem->hide();
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(6);
    grid->setVerticalSpacing(2);
    grid->addWidget(m_label, 0, 0, Qt::AlignTop);
    grid->addWidget(m_editor, 0, 1);
    grid->addWidget(m_problem, 1, 0, 1, 2);
    grid->setColumnStretch(1, 1);
    setLabelWidth(usualLabelWidth);

    connect(m_editor, &FieldEditor::edited, this, &FieldRow::commit);
    connect(m_editor, &FieldEditor::rejected, this, &FieldRow::setProblem);
    connect(m_editor, &FieldEditor::finished, this, [this] {
        m_document.endEdit();
        // After a drag the handle stays where it was let go.
        if (!qobject_cast<QSlider*>(focusWidget()))
            centerSlider();
    });
    connect(&document, &Document::scenarioChanged, this, [this] { load(false); });
    connect(&document, &Document::scenarioReplaced, this, [this] { load(true); });
    connect(&document, &Document::workloadSelected, this, [this] { load(m_field.perWorkload); });
    connect(&document, &Document::catalogChanged, this, [this] {
        m_editor->setCatalog(m_document.catalog());
        load(true);
    });
}

FieldRow::~FieldRow() = default;

void FieldRow::setLabelWidth(int width)
{
    // A tick box carries its own label.
    const bool labeled = width > 0 && (m_field.type != FieldType::Boolean || !m_field.whenAbsent.empty());
    m_label->setFixedWidth(width);
    m_label->setVisible(labeled);
    static_cast<QGridLayout*>(layout())->setHorizontalSpacing(labeled ? 6 : 0);
}

void FieldRow::showEvent(QShowEvent* /*event*/)
{
    load(false);
}

void FieldRow::hideEvent(QHideEvent* event)
{
    // A bad value that can no longer be seen must not keep the results stale.
    if (m_staleMark && !event->spontaneous())
        load(true);
}

void FieldRow::commit(const FieldValue& value)
{
    setProblem({});
    m_committing = true;
    const Input input = selectedInput(m_document, m_field);
    if (m_field.perWorkload && m_field.key == "kind") {
        m_document.edit(tr("Change the workload type"), [&](Scenario& scenario) {
            Workload& workload = scenario.workloads[input.workload];
            workload = withKind(workload, enumFromId<Kind>(std::get<std::string>(value)).value_or(workload.job.kind),
                                *m_document.catalog());
        });
    } else {
        m_document.setInput(input, value);
    }
    m_committing = false;
    m_shown = input.get(m_document.scenario());
}

void FieldRow::setProblem(const QString& problem)
{
    m_problem->setText(problem);
    m_problem->setVisible(!problem.isEmpty());
    m_staleMark = problem.isEmpty() ? nullptr : m_document.markStale(toQString(m_field.label) + ": " + problem);
}

void FieldRow::load(bool evenIfUnchanged)
{
    if (m_committing)
        return;
    if (evenIfUnchanged) {
        m_shown.reset();
        setProblem({});
    }
    if (!isVisible())
        return;
    FieldValue value = selectedInput(m_document, m_field).get(m_document.scenario());
    if (value == m_shown)
        return;
    setProblem({});
    m_editor->setValue(value);
    m_shown = std::move(value);
    centerSlider();
}

void FieldRow::centerSlider()
{
    if (!m_hasSlider)
        return;
    if (const auto span = sweepOf(m_document.scenario(), selectedInput(m_document, m_field)))
        m_editor->setSpan(*span);
}

} // namespace ridgepoint
