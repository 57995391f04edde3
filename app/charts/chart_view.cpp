#include "charts/chart_view.h"

#include "charts/canvas.h"
#include "charts/curve_layer.h"

#include <QBuffer>
#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QMenu>
#include <QMessageBox>
#include <QMimeData>
#include <QMouseEvent>
#include <QPainter>
#include <QRegularExpression>
#include <QSaveFile>
#include <QToolTip>

#include <algorithm>
#include <limits>

namespace ridgepoint {
namespace {

constexpr int exportedChartWidth = 900;

ChartStyle styleForExport(const Palette& palette)
{
    return {.palette = palette, .fontScale = 1.25, .title = true, .caption = true};
}

const ChartTarget* targetAt(const ChartLayout& layout, const QPointF& position)
{
    const ChartTarget* nearest = nullptr;
    double least = std::numeric_limits<double>::infinity();
    const bool inPlot = layout.plotArea.contains(position);
    for (const ChartTarget& target : layout.targets) {
        const bool within = target.area.contains(position);
        if (target.kind != ChartTarget::Kind::Point) {
            if (within)
                return &target;
        } else if (const double distance = QLineF(target.area.center(), position).length();
                   (within || inPlot) && distance < least) {
            nearest = &target;
            least = distance;
        }
    }
    return nearest;
}

/// Left and right go through the targets in order; up and down to the nearest one of the next row.
size_t neighboringTarget(const std::vector<ChartTarget>& targets, size_t from, int key)
{
    if (key == Qt::Key_Left)
        return from == 0 ? 0 : from - 1;
    if (key == Qt::Key_Right)
        return std::min(from + 1, targets.size() - 1);
    const auto distance = [&](const ChartTarget& target) {
        const size_t rows = std::max(target.row, targets[from].row) - std::min(target.row, targets[from].row);
        return std::pair(rows, std::abs(target.area.center().x() - targets[from].area.center().x()));
    };
    size_t best = from;
    for (size_t index = 0; index < targets.size(); ++index) {
        const bool beyond =
            key == Qt::Key_Down ? targets[index].row > targets[from].row : targets[index].row < targets[from].row;
        if (beyond && (best == from || distance(targets[index]) < distance(targets[best])))
            best = index;
    }
    return best;
}

void copyChart(const ChartSpec& spec, const Palette& palette, bool asSvg)
{
    auto* data = new QMimeData;
    if (asSvg) {
        const QByteArray svg = chartAsSvg(spec, styleForExport(palette), exportedChartWidth);
        data->setData("image/svg+xml", svg);
        data->setText(QString::fromUtf8(svg));
    } else {
        data->setImageData(chartAsImage(spec, styleForExport(palette), exportedChartWidth));
    }
    QGuiApplication::clipboard()->setMimeData(data);
}

void askToSaveChart(ChartView* view, const QString& suffix)
{
    static const QRegularExpression unsafe("[^\\w-]+", QRegularExpression::UseUnicodePropertiesOption);
    const QString name = oneLine(view->spec().title).left(60).toLower().replace(unsafe, "-");
    QFileDialog dialog(view, "Save chart", (name.isEmpty() ? "chart" : name) + "." + suffix,
                       suffix.toUpper() + " images (*." + suffix + ")");
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffix);
    if (dialog.exec() != QDialog::Accepted || view->saveTo(dialog.selectedFiles().value(0)))
        return;
    QMessageBox box(QMessageBox::Warning, "Save chart",
                    dialog.selectedFiles().value(0) +
                        " could not be written. Is the folder read-only, or the disk full?",
                    QMessageBox::Ok, view);
    box.setTextFormat(Qt::PlainText);
    box.exec();
}

} // namespace

struct ChartView::State {
    /// The chart is painted once into the picture, so that hovering costs only a copy.
    void refresh(const QWidget& view)
    {
        const double ratio = view.devicePixelRatioF();
        const QSize pixels = view.size() * ratio;
        if ((fresh && picture.size() == pixels) || pixels.isEmpty())
            return;
        if (picture.size() != pixels)
            picture = QImage(pixels, QImage::Format_ARGB32_Premultiplied);
        picture.setDevicePixelRatio(ratio);
        picture.fill(style.palette.surface);
        QPainter painter(&picture);
        layout = drawChart(painter, view.rect().adjusted(2, 2, -2, -2), spec, style, curves, layout.firstRow);
        current.reset();
        fresh = true;
    }

    void invalidate(QWidget& view)
    {
        fresh = false;
        current.reset();
        layout.targets.clear();
        view.update();
    }

    bool scrollTo(QWidget& view, double row)
    {
        const auto first = static_cast<size_t>(std::clamp<double>(row, 0, layout.rows - layout.visibleRows));
        if (first == layout.firstRow)
            return false;
        layout.firstRow = first;
        invalidate(view);
        refresh(view);
        return true;
    }

    void pointAt(QWidget& view, const ChartTarget* target, const QPointF& position)
    {
        const auto index = target ? std::optional<size_t>(target - layout.targets.data()) : std::nullopt;
        if (index == current)
            return;
        current = index;
        view.update();
        const QString tip = target ? QString::fromStdString(target->tip()) : QString();
        if (tip.isEmpty()) {
            QToolTip::hideText();
            return;
        }
        QToolTip::showText(view.mapToGlobal(position).toPoint(),
                           QString("<div style='font-size:%1px; white-space:%2'>%3</div>")
                               .arg(QString::number(qRound(13 * style.fontScale)),
                                    tip.size() < 120 ? "pre" : "pre-wrap", tip.toHtmlEscaped()),
                           &view);
    }

    ChartSpec spec;
    ChartStyle style;
    CurveLayer curves;
    ChartLayout layout;
    QImage picture;
    bool fresh = false;
    bool dragging = false;
    int wheelAngle = 0;
    std::optional<size_t> current; ///< Index of a target.
};

ChartView::ChartView(QWidget* parent) : QWidget(parent), m_state(std::make_unique<State>())
{
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setAccessibleName("Chart");
}

ChartView::~ChartView() = default;

void ChartView::setSpec(ChartSpec spec)
{
    if (spec == m_state->spec)
        return;
    m_state->invalidate(*this);
    m_state->spec = std::move(spec);
    if (!m_state->spec.title.empty())
        setAccessibleName(oneLine(m_state->spec.title));
    setAccessibleDescription(chartInWords(m_state->spec));
}

const ChartSpec& ChartView::spec() const
{
    return m_state->spec;
}

void ChartView::setColors(const Palette& palette)
{
    m_state->style.palette = palette;
    m_state->invalidate(*this);
}

void ChartView::setFontScale(double scale)
{
    if (scale == m_state->style.fontScale)
        return;
    m_state->style.fontScale = scale;
    m_state->invalidate(*this);
}

void ChartView::setTitleVisible(bool visible)
{
    m_state->style.title = visible;
    m_state->invalidate(*this);
}

void ChartView::setCaptionVisible(bool visible)
{
    m_state->style.caption = visible;
    m_state->invalidate(*this);
}

void ChartView::setFindingVisible(bool visible)
{
    m_state->style.finding = visible;
    m_state->invalidate(*this);
}

QString ChartView::tipAt(const QPointF& position) const
{
    m_state->refresh(*this);
    const ChartTarget* target = targetAt(m_state->layout, position);
    return target ? QString::fromStdString(target->tip()) : QString();
}

bool ChartView::saveTo(const QString& path) const
{
    const ChartStyle style = styleForExport(m_state->style.palette);
    QBuffer bytes;
    if (path.endsWith(".svg", Qt::CaseInsensitive))
        bytes.setData(chartAsSvg(spec(), style, exportedChartWidth));
    else if (!chartAsImage(spec(), style, exportedChartWidth).save(&bytes, "PNG"))
        return false;
    QSaveFile file(path);
    return file.open(QIODevice::WriteOnly) && file.write(bytes.data()) == bytes.size() && file.flush() && file.commit();
}

QSize ChartView::sizeHint() const
{
    return {420, 260};
}

QSize ChartView::minimumSizeHint() const
{
    return {200, 140};
}

void ChartView::paintEvent(QPaintEvent*)
{
    m_state->refresh(*this);
    QPainter painter(this);
    painter.setCompositionMode(QPainter::CompositionMode_Source); // It is opaque, and copying is quicker than blending.
    painter.drawImage(0, 0, m_state->picture);
    painter.setCompositionMode(QPainter::CompositionMode_SourceOver);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(m_state->style.palette.accent, 1.5));
    if (m_state->current) {
        const ChartTarget& target = m_state->layout.targets[*m_state->current];
        const double radius = target.kind == ChartTarget::Kind::Area ? 2 : target.area.width() / 2;
        painter.drawRoundedRect(target.area, radius, radius);
    } else if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange)) {
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.75, 0.75, -0.75, -0.75), 3, 3);
    }
}

void ChartView::mouseMoveEvent(QMouseEvent* event)
{
    m_state->refresh(*this);
    const ChartLayout& layout = m_state->layout;
    if (m_state->dragging && event->buttons().testFlag(Qt::LeftButton) && !layout.scrollBar.isEmpty()) {
        const double share = (event->position().y() - layout.scrollBar.top()) / layout.scrollBar.height();
        m_state->scrollTo(*this, share * layout.rows - layout.visibleRows / 2.0 + 0.5);
        return;
    }
    m_state->pointAt(*this, targetAt(layout, event->position()), event->position());
}

void ChartView::mousePressEvent(QMouseEvent* event)
{
    m_state->refresh(*this);
    m_state->dragging = m_state->layout.scrollBar.contains(event->position());
    const ChartTarget* target = targetAt(m_state->layout, event->position());
    if (m_state->dragging)
        mouseMoveEvent(event);
    else if (event->button() == Qt::LeftButton && onActivated && target && target->kind != ChartTarget::Kind::Mark)
        onActivated(target->row, target->item);
    else
        event->ignore();
}

void ChartView::leaveEvent(QEvent*)
{
    m_state->pointAt(*this, nullptr, {});
}

void ChartView::wheelEvent(QWheelEvent* event)
{
    constexpr int anglePerRow = 60;
    m_state->refresh(*this);
    m_state->wheelAngle += event->angleDelta().y();
    const int rows = m_state->wheelAngle / anglePerRow;
    m_state->wheelAngle %= anglePerRow;
    const bool moved = m_state->scrollTo(*this, static_cast<double>(m_state->layout.firstRow) - rows);
    event->setAccepted(moved || (rows == 0 && !m_state->layout.scrollBar.isEmpty()));
}

void ChartView::keyPressEvent(QKeyEvent* event)
{
    State& state = *m_state;
    state.refresh(*this);
    const std::vector<ChartTarget>& targets = state.layout.targets;
    const int key = event->key();
    const bool arrow = key == Qt::Key_Left || key == Qt::Key_Right || key == Qt::Key_Up || key == Qt::Key_Down;
    if (event->matches(QKeySequence::Copy)) {
        copyChart(state.spec, state.style.palette, false);
    } else if (arrow && !targets.empty()) {
        size_t next = state.current ? neighboringTarget(targets, *state.current, key) : 0;
        const int step = key == Qt::Key_Down || key == Qt::Key_Right ? 1 : -1;
        if (next == state.current && state.scrollTo(*this, static_cast<double>(state.layout.firstRow) + step))
            next = step > 0 ? targets.size() - 1 : 0;
        state.pointAt(*this, &targets[next], targets[next].area.center());
    } else if ((key == Qt::Key_Return || key == Qt::Key_Enter) && state.current && onActivated) {
        const ChartTarget target = targets[*state.current];
        if (target.kind != ChartTarget::Kind::Mark)
            onActivated(target.row, target.item);
    } else {
        QWidget::keyPressEvent(event);
    }
}

void ChartView::focusOutEvent(QFocusEvent* event)
{
    m_state->pointAt(*this, nullptr, {});
    QWidget::focusOutEvent(event);
}

void ChartView::contextMenuEvent(QContextMenuEvent* event)
{
    QMenu menu(this);
    menu.addAction("&Copy as image", this, [this] { copyChart(spec(), m_state->style.palette, false); });
    menu.addAction("Copy as S&VG", this, [this] { copyChart(spec(), m_state->style.palette, true); });
    menu.addAction("Save as &PNG…", this, [this] { askToSaveChart(this, "png"); });
    menu.addAction("Save as &SVG…", this, [this] { askToSaveChart(this, "svg"); });
    menu.exec(event->globalPos());
}

} // namespace ridgepoint
