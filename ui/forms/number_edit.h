#pragma once

#include "scenario/fields/field.h"

#include <QLineEdit>

namespace ridgepoint {

/// A number as the user's locale writes it, short where that loses nothing: "2T", "4,096", "0,5".
QString typedForm(double value);
/// Takes that form, "2T", "2e12" and the locale's marks.
std::optional<double> readTypedNumber(const QString& text);

/// A line edit for one number of a field. It shows the unit, and a share as a percentage.
class NumberEdit : public QLineEdit {
public:
    explicit NumberEdit(const Field& field);

    void setNumber(std::optional<double> value);
    /// As the field stores it; absent when the text is no number. The unit may be typed after it.
    std::optional<double> number() const;
    bool isBlank() const { return text().trimmed().isEmpty(); }
    /// What is wrong with the text and what is accepted, in the form's units; empty for a good number.
    QString problem() const;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    /// Where a period was typed, as in 50000/day.
    std::optional<double> typedRate() const;
    void makeRoomForUnit();

    QString m_unit;
    double m_scale;
    double m_min, m_max;
    bool m_whole;
    bool m_isRate;
};

/// Outlines a line edit in red, or stops doing so.
void markInvalid(QLineEdit& edit, bool invalid);

} // namespace ridgepoint
