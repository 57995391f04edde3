#include "ui/forms/field_editor.h"

#include "analysis/sweep.h"
#include "core/numbers.h"
#include "core/text.h"
#include "ui/forms/list_editors.h"
#include "ui/forms/number_edit.h"
#include "ui/widgets/plain_text.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QRegularExpression>
#include <QSlider>
#include <QWheelEvent>

#include <algorithm>
#include <cmath>

namespace ridgepoint {

namespace {

/// A line edit would keep the keys for undo and redo to itself, and so start a second history beside the window's.
class UndoKeysForWindow : public QObject {
public:
    using QObject::QObject;

private:
    bool eventFilter(QObject* watched, QEvent* event) override
    {
        if (event->type() != QEvent::ShortcutOverride ||
            !static_cast<QWidget*>(watched)->window()->inherits("QMainWindow"))
            return false;
        const auto* key = static_cast<QKeyEvent*>(event);
        return key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo);
    }
};

/// Holds one control, which takes the focus.
class SingleEditor : public FieldEditor {
protected:
    SingleEditor(const Field& field, CatalogPtr catalog, QWidget* control) : FieldEditor(field, std::move(catalog))
    {
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins({});
        layout->setSpacing(1);
        layout->addWidget(control);
        describe(control);
        setFocusProxy(control);
    }

    template <class Control>
    Control& control() const
    {
        return *static_cast<Control*>(focusProxy());
    }
};

/// Leaves the wheel to the form that scrolls past it.
class FormSlider : public QSlider {
public:
    static constexpr int steps = 200;

    FormSlider() : QSlider(Qt::Horizontal)
    {
        setRange(0, steps);
        setSingleStep(5);
        setPageStep(25);
    }

private:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

class NumberEditor : public SingleEditor {
public:
    NumberEditor(const Field& field, CatalogPtr catalog, bool withSlider)
        : SingleEditor(field, std::move(catalog), new NumberEdit(field)), m_edit(control<NumberEdit>())
    {
        m_edit.setPlaceholderText(toQString(field.whenAbsent));
        connect(&m_edit, &QLineEdit::textEdited, this, &NumberEditor::read);
        connect(&m_edit, &QLineEdit::editingFinished, this, &FieldEditor::finished);
        if (!withSlider)
            return;
        m_slider = new FormSlider;
        describe(m_slider);
        m_slider->setAccessibleName(tr("%1, slider").arg(toQString(field.label)));
        m_slider->setEnabled(false);
        layout()->addWidget(m_slider);
        connect(m_slider, &QSlider::valueChanged, this, &NumberEditor::slide);
        connect(m_slider, &QSlider::sliderReleased, this, &FieldEditor::finished);
    }

    void setValue(const FieldValue& value) override
    {
        const auto* number = std::get_if<double>(&value);
        m_edit.setNumber(number ? std::optional(*number) : std::nullopt);
        placeSlider();
    }

    void setSpan(const Sweep& span) override
    {
        m_span = span;
        placeSlider();
    }

private:
    void read()
    {
        const bool absent = m_edit.isBlank() && !field().whenAbsent.empty();
        const QString problem = absent ? QString() : m_edit.problem();
        if (!problem.isEmpty())
            emit rejected(problem);
        const auto number = m_edit.number();
        markInvalid(m_edit, !problem.isEmpty() || !offer(number ? FieldValue(*number) : FieldValue()));
        placeSlider();
    }

    void slide(int position)
    {
        if (!m_span)
            return;
        const double exact = m_span->at(static_cast<double>(position) / FormSlider::steps);
        const double value = std::clamp(roundToDigits(exact, 2), field().min, field().max);
        m_edit.setNumber(value);
        offer(value);
    }

    void placeSlider()
    {
        const auto number = m_edit.number();
        if (!m_slider || !m_span || !number || !m_edit.problem().isEmpty())
            return;
        const double position = m_span->positionOf(*number);
        const QSignalBlocker quiet(m_slider);
        m_slider->setEnabled(true);
        m_slider->setValue(position > 0 ? qRound(std::min(position, 1.0) * FormSlider::steps) : 0);
    }

    NumberEdit& m_edit;
    QSlider* m_slider = nullptr;
    std::optional<Sweep> m_span;
};

/// Text, or a list typed on one line.
class LineEditor : public SingleEditor {
public:
    LineEditor(const Field& field, CatalogPtr catalog)
        : SingleEditor(field, std::move(catalog), new QLineEdit), m_edit(control<QLineEdit>())
    {
        m_edit.setPlaceholderText(toQString(field.whenAbsent));
        connect(&m_edit, &QLineEdit::textEdited, this,
                [this](const QString& text) { markInvalid(m_edit, !read(text)); });
        connect(&m_edit, &QLineEdit::editingFinished, this, &FieldEditor::finished);
    }

    void setValue(const FieldValue& value) override
    {
        QStringList parts;
        if (const auto* text = std::get_if<std::string>(&value)) {
            parts.push_back(toQString(*text));
        } else if (const auto* names = std::get_if<std::vector<std::string>>(&value)) {
            parts.push_back(toQString(join(*names, ", ")));
        } else if (const auto* numbers = std::get_if<std::vector<double>>(&value)) {
            for (const double number : *numbers)
                parts.push_back(typedForm(number).remove(' '));
        }
        m_edit.setText(parts.join("; "));
        m_edit.setCursorPosition(0);
        markInvalid(m_edit, false);
    }

private:
    bool read(const QString& text)
    {
        if (field().type == FieldType::ChoiceList)
            return offer(split(text.toStdString(), ','));
        if (field().type != FieldType::NumberList)
            return offer(text.isEmpty() ? FieldValue() : FieldValue(text.toStdString()));
        static const QRegularExpression separator(R"(,?[;\s]+|,$)");
        std::vector<double> numbers;
        for (const QString& part : text.split(separator, Qt::SkipEmptyParts)) {
            const auto number = readTypedNumber(part);
            if (!number) {
                emit rejected(tr("Enter numbers separated by spaces or semicolons."));
                return false;
            }
            numbers.push_back(*number);
        }
        return offer(numbers);
    }

    QLineEdit& m_edit;
};

class FlagEditor : public SingleEditor {
public:
    FlagEditor(const Field& field, CatalogPtr catalog)
        : SingleEditor(field, std::move(catalog), new QCheckBox(plainButtonText(toQString(field.label))))
    {
        connect(&control<QCheckBox>(), &QCheckBox::clicked, this, [this](bool on) {
            offer(on);
            emit finished();
        });
    }

    void setValue(const FieldValue& value) override { control<QCheckBox>().setChecked(value == FieldValue(true)); }
};

/// Yes, no, or left open.
class OpenFlagEditor : public SingleEditor {
public:
    OpenFlagEditor(const Field& field, CatalogPtr catalog) : SingleEditor(field, std::move(catalog), new QComboBox)
    {
        control<QComboBox>().addItems({toQString(field.whenAbsent), tr("Yes"), tr("No")});
        connect(&control<QComboBox>(), &QComboBox::activated, this, [this](int index) {
            offer(index == 0 ? FieldValue() : FieldValue(index == 1));
            emit finished();
        });
    }

    void setValue(const FieldValue& value) override
    {
        const auto* flag = std::get_if<bool>(&value);
        control<QComboBox>().setCurrentIndex(!flag ? 0 : *flag ? 1 : 2);
    }
};

class ChoiceEditor : public SingleEditor {
public:
    ChoiceEditor(const Field& field, CatalogPtr catalog)
        : SingleEditor(field, std::move(catalog), new QComboBox), m_box(control<QComboBox>())
    {
        m_box.setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        m_box.setMaxVisibleItems(16);
        fill();
        connect(&m_box, &QComboBox::activated, this, [this] {
            const std::string id = m_box.currentData().toString().toStdString();
            offer(id.empty() ? FieldValue() : FieldValue(id));
            emit finished();
        });
    }

    void setValue(const FieldValue& value) override
    {
        const auto* id = std::get_if<std::string>(&value);
        m_box.setCurrentIndex(m_box.findData(id ? toQString(*id) : QString()));
    }

    void setCatalog(CatalogPtr catalog) override
    {
        FieldEditor::setCatalog(std::move(catalog));
        const QVariant chosen = m_box.currentData();
        fill();
        m_box.setCurrentIndex(m_box.findData(chosen));
    }

private:
    void fill()
    {
        m_box.clear();
        if (!field().whenAbsent.empty())
            m_box.addItem(toQString(field().whenAbsent), QString());
        for (const Choice& choice : field().choices(catalog()))
            m_box.addItem(toQString(choice.label), toQString(choice.id));
    }

    QComboBox& m_box;
};

FieldEditor* makeEditorOfType(const Field& field, CatalogPtr catalog, bool withSlider)
{
    if (field.type == FieldType::Number || field.type == FieldType::Integer)
        return new NumberEditor(field, std::move(catalog), withSlider);
    if (field.type == FieldType::Boolean && !field.whenAbsent.empty())
        return new OpenFlagEditor(field, std::move(catalog));
    if (field.type == FieldType::Boolean)
        return new FlagEditor(field, std::move(catalog));
    if (field.type == FieldType::NumberByKey)
        return makeMapEditor(field, std::move(catalog));
    if (!field.choices)
        return new LineEditor(field, std::move(catalog));
    if (field.type == FieldType::ChoiceList)
        return makeChipsEditor(field, std::move(catalog));
    return new ChoiceEditor(field, std::move(catalog));
}

} // namespace

FieldEditor* FieldEditor::create(const Field& field, CatalogPtr catalog, bool withSlider, QWidget* parent)
{
    FieldEditor* editor = makeEditorOfType(field, std::move(catalog), withSlider);
    editor->setParent(parent);
    return editor;
}

FieldEditor::FieldEditor(const Field& field, CatalogPtr catalog) : m_field(field), m_catalog(std::move(catalog)) {}

bool FieldEditor::offer(const FieldValue& value)
{
    const std::optional<std::string> problem = problemWith(m_field, value, *m_catalog);
    if (!problem) {
        emit edited(value);
        return true;
    }
    QString sentence = toQString(*problem);
    sentence[0] = sentence[0].toUpper();
    emit rejected(sentence.endsWith('?') ? sentence : sentence + '.');
    return false;
}

void FieldEditor::describe(QWidget* control) const
{
    const QString help = helpFor(m_field, *m_catalog);
    control->setAccessibleName(toQString(m_field.label));
    control->setAccessibleDescription(help);
    control->setStatusTip(help);
    if (qobject_cast<QLineEdit*>(control))
        control->installEventFilter(new UndoKeysForWindow(control));
}

QString helpFor(const Field& field, const Catalog& catalog)
{
    std::string help = field.help;
    if (!field.basis.empty() && field.get)
        help += " Default: " + formatFieldValue(field, defaultValue(field), catalog) + ". " + field.basis + ".";
    else if (!field.whenAbsent.empty())
        help += " If empty: " + field.whenAbsent + ".";
    return toQString(help);
}

} // namespace ridgepoint
