#include "ui/widgets/plain_text.h"

#include "charts/text_metrics.h"
#include "ui/flat_style.h"
#include "ui/theme.h"

#include <QHelpEvent>
#include <QMessageBox>
#include <QPainter>
#include <QPushButton>
#include <QTextDocument>
#include <QToolTip>

namespace ridgepoint {

namespace {

QFont fontOfTextStyle(TextStyle style)
{
    switch (style) {
    case TextStyle::Small:
        return textFont(12);
    case TextStyle::Strong:
        return textFont(13, QFont::Bold);
    case TextStyle::Section: {
        QFont font = textFont(11, QFont::Bold);
        font.setCapitalization(QFont::AllUppercase);
        font.setLetterSpacing(QFont::AbsoluteSpacing, 0.5);
        return font;
    }
    case TextStyle::Heading:
        return textFont(14, QFont::Bold);
    case TextStyle::Title:
        return textFont(20, QFont::Bold);
    default:
        return {};
    }
}

Tone toneOfTextStyle(TextStyle style)
{
    switch (style) {
    case TextStyle::Muted:
    case TextStyle::Small:
    case TextStyle::Section:
        return Tone::Muted;
    case TextStyle::Good:
        return Tone::Good;
    case TextStyle::Caution:
        return Tone::Caution;
    case TextStyle::Bad:
        return Tone::Bad;
    default:
        return Tone::Plain;
    }
}

QMessageBox* makePlainBox(QWidget* parent, QMessageBox::Icon icon, const QString& summary, const QString& detail)
{
    auto* box = new QMessageBox(icon, "Ridgepoint", {}, QMessageBox::NoButton, parent);
    box->setTextFormat(Qt::PlainText);
    box->setText(summary);
    box->setInformativeText(plainTip(detail)); // This text ignores the format above.
    return box;
}

void openPlainBox(QWidget* parent, QMessageBox::Icon icon, const QString& summary, const QString& detail)
{
    QMessageBox* box = makePlainBox(parent, icon, summary, detail);
    box->setStandardButtons(QMessageBox::Ok);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

} // namespace

QString plainTip(const QString& text)
{
    return text.isEmpty() ? text : Qt::convertFromPlainText(text, Qt::WhiteSpaceNormal);
}

QString plainButtonText(QString text)
{
    return text.replace('&', "&&");
}

PlainLabel::PlainLabel(const QString& text, TextStyle style, QWidget* parent) : QLabel(parent), m_style(style)
{
    setTextFormat(Qt::PlainText);
    setFont(fontOfTextStyle(style));
    setText(text);
    followTheme(this, [this] { applyColor(); });
}

void PlainLabel::setText(const QString& text)
{
    if (const QFont quick = quickFont(font(), text); quick != font())
        setFont(quick);
    QLabel::setText(text);
}

void PlainLabel::setTextStyle(TextStyle style)
{
    if (style == std::exchange(m_style, style))
        return;
    setFont(quickFont(fontOfTextStyle(style), text()));
    applyColor();
}

void PlainLabel::applyColor()
{
    QPalette colored;
    for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text})
        colored.setColor(role, themeColors().color(toneOfTextStyle(m_style)));
    setPalette(colored);
}

void PlainLabel::setElided(bool elided)
{
    m_elided = elided;
    updateGeometry();
}

/// Finding a good size for wrapped text lays it out several times, in vain where the room is given.
bool PlainLabel::fillsGivenRoom() const
{
    return wordWrap() && sizePolicy().horizontalPolicy() == QSizePolicy::Ignored && minimumHeight() == maximumHeight();
}

QSize PlainLabel::sizeHint() const
{
    return fillsGivenRoom() ? minimumSize() : QLabel::sizeHint();
}

QSize PlainLabel::minimumSizeHint() const
{
    if (fillsGivenRoom())
        return minimumSize();
    const QSize usual = QLabel::minimumSizeHint();
    return m_elided ? QSize(std::min(usual.width(), 30), usual.height()) : usual;
}

int PlainLabel::heightForWidth(int width) const
{
    return fillsGivenRoom() ? minimumHeight() : QLabel::heightForWidth(width);
}

void PlainLabel::paintEvent(QPaintEvent* event)
{
    if (!m_elided)
        return QLabel::paintEvent(event);
    QPainter painter(this);
    painter.drawText(contentsRect(), static_cast<int>(alignment()) | Qt::TextSingleLine,
                     fontMetrics().elidedText(text(), Qt::ElideRight, contentsRect().width() + 1));
}

bool PlainLabel::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip || !m_elided || sizeHint().width() <= width())
        return QLabel::event(event);
    QToolTip::showText(static_cast<QHelpEvent*>(event)->globalPos(), plainTip(text()), this);
    return true;
}

PlainLabel* paragraph(const QString& text, TextStyle style)
{
    auto* label = new PlainLabel(text, style);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setFocusPolicy(Qt::NoFocus);
    return label;
}

QPushButton* makeButton(const QString& text, ButtonStyle style)
{
    auto* button = new QPushButton(plainButtonText(text));
    button->setAccessibleName(text);
    button->setProperty(FlatStyle::buttonStyleProperty, static_cast<int>(style));
    if (style == ButtonStyle::Primary)
        button->setFont(textFont(13, QFont::Bold));
    else
        button->setAutoDefault(false);
    if (style == ButtonStyle::Link) {
        button->setCursor(Qt::PointingHandCursor);
        button->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    }
    return button;
}

void showProblem(QWidget* parent, const QString& summary, const QString& detail)
{
    openPlainBox(parent, QMessageBox::Warning, summary, detail);
}

void showNotice(QWidget* parent, const QString& summary, const QString& detail)
{
    openPlainBox(parent, QMessageBox::Information, summary, detail);
}

int askQuestion(QWidget* parent, const QString& summary, const QString& detail, const QStringList& buttons)
{
    const std::unique_ptr<QMessageBox> box(makePlainBox(parent, QMessageBox::Question, summary, detail));
    QList<QPushButton*> made;
    for (const QString& text : buttons)
        made.push_back(box->addButton(plainButtonText(text), QMessageBox::ActionRole));
    made.front()->setProperty(FlatStyle::buttonStyleProperty, static_cast<int>(ButtonStyle::Primary));
    box->setDefaultButton(made.front());
    box->setEscapeButton(made.back());
    box->exec();
    const auto chosen = made.indexOf(box->clickedButton());
    return static_cast<int>(chosen < 0 ? made.size() - 1 : chosen);
}

} // namespace ridgepoint
