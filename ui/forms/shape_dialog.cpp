#include "ui/forms/shape_dialog.h"

#include "catalog/shape_counts.h"
#include "core/input_error.h"
#include "core/memory_size.h"
#include "core/numbers.h"
#include "models/presets.h"
#include "ui/forms/number_edit.h"
#include "ui/widgets/plain_text.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QPushButton>

namespace ridgepoint {

namespace {

struct TypedDimension {
    const char* label;
    int ModelShape::*member;
    const char* whenBlank; ///< Null where a value is needed.
};

constexpr std::array<TypedDimension, 14> typedDimensions{{
    {"Layers", &ModelShape::layers, nullptr},
    {"Hidden size", &ModelShape::hidden, nullptr},
    {"Attention heads", &ModelShape::heads, nullptr},
    {"KV heads", &ModelShape::kvHeads, "same as heads"},
    {"Head size", &ModelShape::headDim, "hidden size ÷ heads"},
    {"MLP width", &ModelShape::ffn, "none"},
    {"Vocabulary", &ModelShape::vocabulary, nullptr},
    {"Max context", &ModelShape::maxContext, "not stated"},
    {"Experts", &ModelShape::experts, "none"},
    {"Experts per token", &ModelShape::activeExperts, "none"},
    {"Shared experts", &ModelShape::sharedExperts, "none"},
    {"Expert width", &ModelShape::expertFfn, "none"},
    {"Sliding window", &ModelShape::window, "none"},
    {"Windowed layers", &ModelShape::windowLayers, "none"},
}};

} // namespace

ShapeDialog::ShapeDialog(const ModelShape& start, QWidget* parent)
    : QDialog(parent), m_name(new QLineEdit(findPreset(start.id) ? tr("My model") : toQString(start.name))),
      m_gated(new QCheckBox(tr("Gated MLP"))), m_tied(new QCheckBox(tr("Tied embeddings"))), m_verdict(paragraph()),
      m_accept(makeButton(tr("Use these dimensions"), ButtonStyle::Primary))
{
    setWindowTitle(tr("Model dimensions"));
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(18, 18, 18, 18);
    grid->setHorizontalSpacing(12);
    m_name->setAccessibleName(tr("Name"));
    m_name->setMaxLength(200);
    connect(m_name, &QLineEdit::textChanged, this, &ShapeDialog::read);
    grid->addWidget(new PlainLabel(tr("Name")), 0, 0);
    grid->addWidget(m_name, 0, 1, 1, 3);
    for (const TypedDimension& dimension : typedDimensions) {
        const int place = static_cast<int>(m_edits.size());
        auto* edit = new NumberEdit({.type = FieldType::Integer, .min = dimension.whenBlank ? 0.0 : 1.0, .max = 1e8});
        edit->setAccessibleName(tr(dimension.label));
        edit->setPlaceholderText(dimension.whenBlank ? tr(dimension.whenBlank) : QString());
        edit->setMinimumWidth(140);
        if (start.*dimension.member > 0)
            edit->setNumber(start.*dimension.member);
        connect(edit, &QLineEdit::textEdited, this, &ShapeDialog::read);
        grid->addWidget(new PlainLabel(tr(dimension.label)), 1 + place / 2, place % 2 * 2);
        grid->addWidget(edit, 1 + place / 2, place % 2 * 2 + 1);
        m_edits.push_back(edit);
    }
    const int row = grid->rowCount();
    m_gated->setChecked(start.gated);
    m_tied->setChecked(start.tiedEmbeddings);
    for (QCheckBox* box : {m_gated, m_tied}) {
        grid->addWidget(box, row, box == m_gated ? 1 : 3);
        connect(box, &QCheckBox::toggled, this, &ShapeDialog::read);
    }
    m_verdict->setMinimumHeight(54);
    grid->addWidget(m_verdict, row + 1, 0, 1, 4);

    QPushButton* cancel = makeButton(tr("Cancel"));
    auto* buttons = new QHBoxLayout;
    buttons->addStretch();
    buttons->addWidget(cancel);
    buttons->addWidget(m_accept);
    grid->addLayout(buttons, row + 2, 0, 1, 4);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_accept, &QPushButton::clicked, this, &QDialog::accept);
    read();
}

ModelShape ShapeDialog::typedShape() const
{
    ModelShape typed;
    typed.id = typed.name = (m_name->text().trimmed().isEmpty() ? tr("My model") : m_name->text()).toStdString();
    typed.gated = m_gated->isChecked();
    typed.tiedEmbeddings = m_tied->isChecked();
    for (size_t i = 0; i < m_edits.size(); ++i) {
        const TypedDimension& dimension = typedDimensions.at(i);
        const QString problem = m_edits[i]->isBlank() && dimension.whenBlank ? QString() : m_edits[i]->problem();
        markInvalid(*m_edits[i], !problem.isEmpty());
        if (!problem.isEmpty())
            throw InputError("", dimension.label, problem.toStdString());
        typed.*dimension.member = static_cast<int>(m_edits[i]->number().value_or(0));
    }
    return shapeFromDimensions(typed);
}

void ShapeDialog::read()
{
    try {
        m_shape = typedShape();
        m_verdict->setText(
            tr("%1 parameters, %2 of them active, and %3 of KV cache per token. This assumes a Llama-like "
               "layout; for latent attention or state-space layers, open the model's config.json.")
                .arg(toQString(formatCompact(m_shape.parameters)), toQString(formatCompact(m_shape.activeParameters)),
                     toQString(formatMemory(kvCacheBytes(m_shape, 1)))));
        m_verdict->setTextStyle(TextStyle::Muted);
        m_accept->setEnabled(true);
    } catch (const InputError& error) {
        m_verdict->setText(QString::fromUtf8(error.what()));
        m_verdict->setTextStyle(TextStyle::Bad);
        m_accept->setEnabled(false);
    }
}

} // namespace ridgepoint
