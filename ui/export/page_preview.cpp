#include "ui/export/page_preview.h"

#include "report/pdf/pages.h"
#include "ui/theme.h"

#include <QPainter>
#include <QScrollBar>

#include <algorithm>

namespace ridgepoint {
namespace {

constexpr int previewGap = 16;

} // namespace

PagePreview::PagePreview(QWidget* parent) : QAbstractScrollArea(parent)
{
    setAccessibleName("Report preview");
    setFrameShape(QFrame::NoFrame);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    setMinimumWidth(380);
    verticalScrollBar()->setSingleStep(40);
}

void PagePreview::setPages(std::shared_ptr<const Pages> pages)
{
    m_pages = std::move(pages);
    layOutPages();
}

int PagePreview::pageCount() const
{
    return m_pages ? m_pages->count() : 0;
}

QSize PagePreview::pageSize() const
{
    const QSizeF paper = m_pages->size();
    return (paper * std::clamp((viewport()->width() - 2 * previewGap) / paper.width(), 0.1, 1.25)).toSize();
}

void PagePreview::layOutPages()
{
    m_pictures.clear();
    const int height = m_pages ? pageCount() * (pageSize().height() + previewGap) + previewGap : 0;
    verticalScrollBar()->setRange(0, std::max(0, height - viewport()->height()));
    verticalScrollBar()->setPageStep(viewport()->height());
    viewport()->update();
}

const QPixmap& PagePreview::picture(int page)
{
    std::erase_if(m_pictures, [page](const auto& entry) { return std::abs(entry.first - page) > 2; });
    QPixmap& picture = m_pictures[page];
    if (picture.isNull()) {
        picture = QPixmap(pageSize() * devicePixelRatio());
        picture.setDevicePixelRatio(devicePixelRatio());
        picture.fill(Qt::white);
        QPainter painter(&picture);
        const double scale = pageSize().width() / m_pages->size().width();
        painter.scale(scale, scale);
        m_pages->paint(painter, page);
    }
    return picture;
}

void PagePreview::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), themeColors().track);
    painter.setPen(themeColors().border);
    for (int page = 0; page < pageCount(); ++page) {
        const QSize size = pageSize();
        const QRect place({(viewport()->width() - size.width()) / 2,
                           previewGap + page * (size.height() + previewGap) - verticalScrollBar()->value()},
                          size);
        if (!place.intersects(viewport()->rect()))
            continue;
        painter.drawPixmap(place.topLeft(), picture(page));
        painter.drawRect(place.adjusted(-1, -1, 0, 0));
    }
}

void PagePreview::resizeEvent(QResizeEvent* /*event*/)
{
    layOutPages();
}

} // namespace ridgepoint
