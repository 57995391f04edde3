#include "ui/widgets/chart_card.h"

#include "charts/chart_view.h"
#include "ui/theme.h"
#include "ui/widgets/plain_text.h"

#include <QBoxLayout>

namespace ridgepoint {

ChartCard::ChartCard(QWidget* parent) : Card({}, parent), m_view(new ChartView)
{
    m_view->setTitleVisible(false);
    m_view->setFindingVisible(true);
    layout()->setContentsMargins(12, 7, 10, 7);
    layout()->setSpacing(0);
    body()->addWidget(m_view, 1);
    followTheme(this, [this] { m_view->setColors(themeColors()); });
}

void ChartCard::setSpec(const ChartSpec& spec)
{
    setTitle(toQString(spec.title));
    m_view->setSpec(spec);
}

void ChartCard::resizeEvent(QResizeEvent* /*event*/)
{
    const bool large = width() >= 390 && height() >= 380;
    m_view->setFontScale(large ? 1.15 : 1);
    if (m_explains)
        m_view->setCaptionVisible(large);
}

const ChartSpec& ChartCard::spec() const
{
    return m_view->spec();
}

} // namespace ridgepoint
