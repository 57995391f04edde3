#include "ui/forms/number_edit.h"

#include "core/numbers.h"
#include "scenario/fields/text.h"
#include "ui/flat_style.h"
#include "ui/theme.h"
#include "ui/widgets/plain_text.h"

#include <QLocale>
#include <QPainter>

#include <cmath>

namespace ridgepoint {

namespace {

constexpr int typedDigits = 12; // Hides the noise that scaling a share to a percentage leaves.

bool localeUsesDecimalComma()
{
    return QLocale().decimalPoint() == ",";
}

} // namespace

QString typedForm(double value)
{
    value = roundToDigits(value, typedDigits);
    const double size = std::abs(value);
    QString text = toQString(size >= 1e5 && value == roundToDigits(value, 4) ? formatCompact(value, 4)
                             : size >= 1e-6                                  ? formatNumber(value, typedDigits)
                                                                             : exactNumber(value));
    if (localeUsesDecimalComma()) {
        for (QChar& mark : text)
            mark = mark == ',' ? QChar('.') : (mark == '.' ? QChar(',') : mark);
    }
    return text;
}

std::optional<double> readTypedNumber(const QString& text)
{
    return parseTypedNumber(text.toStdString(), localeUsesDecimalComma() ? ',' : '.');
}

NumberEdit::NumberEdit(const Field& field)
    : m_unit(toQString(field.unit)), m_scale(field.unit == "%" ? 100 : 1), m_min(field.min), m_max(field.max),
      m_whole(field.type == FieldType::Integer), m_isRate(isRate(field))
{
    setMaxLength(60);
    setMinimumWidth(70);
    connect(this, &QLineEdit::textChanged, this, &NumberEdit::makeRoomForUnit);
}

void NumberEdit::setNumber(std::optional<double> value)
{
    QString shown = value ? typedForm(*value * m_scale) : QString();
    if (const auto [count, period] = roundRate(value.value_or(0)); m_isRate && period != "second")
        shown = typedForm(count) + '/' + toQString(period);
    setText(shown);
    setCursorPosition(0);
    markInvalid(*this, false);
}

std::optional<double> NumberEdit::number() const
{
    if (const auto rate = typedRate())
        return rate;
    QString typed = text().trimmed();
    const QString singular = m_unit.size() > 3 && m_unit.endsWith('s') ? m_unit.chopped(1) : m_unit;
    if (typed.endsWith(m_unit, Qt::CaseInsensitive))
        typed.chop(m_unit.size());
    else if (typed.endsWith(singular, Qt::CaseInsensitive))
        typed.chop(singular.size());
    if (m_unit.startsWith("USD"))
        typed.remove('$');
    const std::optional<double> value = readTypedNumber(typed);
    return value && m_scale != 1 ? roundToDigits(*value / m_scale, typedDigits) : value;
}

std::optional<double> NumberEdit::typedRate() const
{
    return m_isRate ? parseRate(text().toStdString(), localeUsesDecimalComma() ? ',' : '.') : std::nullopt;
}

QString NumberEdit::problem() const
{
    const std::optional<double> value = number();
    if (value && *value >= m_min && *value <= m_max && (!m_whole || *value == std::floor(*value)))
        return {};
    if (m_isRate && !value)
        return tr("Enter a number per second, or a rate such as 50000/day.");
    const QString unit = m_unit.size() > 1 ? ' ' + m_unit : m_unit;
    return (m_whole ? tr("Enter a whole number from %1 to %2%3.") : tr("Enter a number from %1 to %2%3."))
        .arg(typedForm(m_min * m_scale), typedForm(m_max * m_scale), unit);
}

void NumberEdit::makeRoomForUnit()
{
    const bool showsUnit = !m_unit.isEmpty() && !text().isEmpty() && !typedRate();
    setTextMargins(0, 0, showsUnit ? fontMetrics().horizontalAdvance(m_unit) + 4 : 0, 0);
}

void NumberEdit::paintEvent(QPaintEvent* event)
{
    QLineEdit::paintEvent(event);
    if ((text().isEmpty() && !placeholderText().isEmpty()) || typedRate())
        return;
    QPainter painter(this);
    painter.setPen(themeColors().muted);
    painter.drawText(rect().adjusted(0, 0, -8, 0), Qt::AlignRight | Qt::AlignVCenter, m_unit);
}

void markInvalid(QLineEdit& edit, bool invalid)
{
    edit.setProperty(FlatStyle::invalidProperty, invalid);
    edit.update();
}

} // namespace ridgepoint
