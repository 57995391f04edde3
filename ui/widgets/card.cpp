#include "ui/widgets/card.h"

#include "ui/theme.h"
#include "ui/widgets/painting.h"
#include "ui/widgets/plain_text.h"

#include <QBoxLayout>
#include <QPaintEvent>
#include <QPainter>

namespace ridgepoint {

Card::Card(const QString& title, QWidget* parent)
    : QFrame(parent), m_title(new PlainLabel({}, TextStyle::Heading, this)), m_header(new QHBoxLayout),
      m_body(new QVBoxLayout)
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(14, 10, 14, 10);
    layout->setSpacing(6);
    m_title->setElided(true);
    m_title->setMinimumHeight(22);
    m_header->addWidget(m_title, 1);
    layout->addLayout(m_header);
    layout->addLayout(m_body, 1);
    setBackgroundRole(QPalette::Base);
    setTitle(title);
}

void Card::setTitle(const QString& title)
{
    m_title->setText(title);
    m_title->setVisible(!title.isEmpty());
}

void Card::addHeaderWidget(QWidget* widget)
{
    m_header->addWidget(widget);
}

void Card::paintEvent(QPaintEvent* event)
{
    constexpr int radius = 8;
    QPainter painter(this);
    // Most repaints are for a child, and a plain fill is many times quicker than a smooth outline.
    if (rect().adjusted(radius, 2, -radius, -2).contains(event->rect()))
        painter.fillRect(event->rect(), themeColors().surface);
    else
        paintRounded(painter, rect(), radius, themeColors().surface, themeColors().border);
}

} // namespace ridgepoint
