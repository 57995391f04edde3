#pragma once

#include <QLabel>
#include <QString>

#include <string_view>

class QPushButton;

// Widgets that show text as it was typed, never as markup.
namespace ridgepoint {

inline QString toQString(std::string_view text)
{
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// For setToolTip: literal and wrapped. Empty text gives no tip.
QString plainTip(const QString& text);
/// For buttons, tabs and menu items, which swallow a single ampersand.
QString plainButtonText(QString text);

enum class TextStyle { Body, Muted, Small, Strong, Section, Heading, Title, Good, Caution, Bad };

class PlainLabel : public QLabel {
    Q_OBJECT
public:
    explicit PlainLabel(const QString& text = {}, TextStyle style = TextStyle::Body, QWidget* parent = nullptr);

    void setText(const QString& text);
    void setTextStyle(TextStyle style);
    /// One line that shrinks with an ellipsis, with the whole text as its tip.
    void setElided(bool elided);
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;
    int heightForWidth(int width) const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    bool event(QEvent* event) override;

private:
    void applyColor();
    bool fillsGivenRoom() const;

    TextStyle m_style = TextStyle::Body;
    bool m_elided = false;
};

/// A label that wraps, and whose text can be selected.
PlainLabel* paragraph(const QString& text = {}, TextStyle style = TextStyle::Body);

enum class ButtonStyle { Normal, Primary, Link, Quiet };
QPushButton* makeButton(const QString& text, ButtonStyle style = ButtonStyle::Normal);

/// These two return at once; the box stays until it is dismissed.
void showProblem(QWidget* parent, const QString& summary, const QString& detail = {});
void showNotice(QWidget* parent, const QString& summary, const QString& detail = {});
/// Waits for the index of the button chosen. The first is the default; Escape chooses the last.
int askQuestion(QWidget* parent, const QString& summary, const QString& detail, const QStringList& buttons);

} // namespace ridgepoint
