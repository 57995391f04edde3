#include "ui/meeting/slide_views.h"

#include "charts/chart_view.h"
#include "scenario/fields/text.h"
#include "ui/theme.h"
#include "ui/widgets/painting.h"
#include "ui/widgets/plain_text.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QPainter>
#include <QSlider>

#include <algorithm>
#include <cmath>

namespace ridgepoint {

namespace {

/// Grows with its height, jumps to a click, and leaves the keys of a presenter's clicker to the slides.
class ProjectedSlider : public QSlider {
public:
    /// The notches are positions that are marked, and draw the pointer to them.
    explicit ProjectedSlider(std::vector<int> notches) : QSlider(Qt::Horizontal), m_notches(std::move(notches)) {}

private:
    double xOf(int position) const { return margin() + travel() * position / std::max(1, maximum()); }
    double margin() const { return height() / 2.0; }
    double travel() const { return width() - 2 * margin(); }

    void paintEvent(QPaintEvent* /*event*/) override
    {
        const Palette& colors = themeColors();
        const double radius = height() / 3.0;
        const QPointF knob(xOf(value()), height() / 2.0);
        QRectF groove(0, knob.y() - radius / 3, width(), radius / 1.5);
        QPainter painter(this);
        for (const int notch : m_notches)
            painter.fillRect(QRectF(xOf(notch) - 1, knob.y() - radius * 0.8, 2, radius * 1.6), colors.muted);
        paintRounded(painter, groove, radius / 3, colors.border);
        groove.setRight(knob.x());
        paintRounded(painter, groove, radius / 3, colors.accent);
        paintRounded(painter, {knob.x() - radius, knob.y() - radius, 2 * radius, 2 * radius}, radius, colors.accent,
                     hasFocus() ? colors.text : QColor(), radius / 3);
    }

    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }
    void mouseMoveEvent(QMouseEvent* event) override
    {
        if (!event->buttons().testFlag(Qt::LeftButton))
            return;
        const double x = event->position().x();
        const auto near =
            std::ranges::find_if(m_notches, [&](int notch) { return std::abs(xOf(notch) - x) < margin() / 2; });
        setValue(near != m_notches.end() ? *near : qRound((x - margin()) / travel() * maximum()));
    }

    void keyPressEvent(QKeyEvent* event) override
    {
        if (event->key() == Qt::Key_Left || event->key() == Qt::Key_Right)
            QSlider::keyPressEvent(event);
        else
            event->ignore();
    }

    std::vector<int> m_notches;
};

/// The positions of the scenario's own value, its half and its double.
std::vector<int> notchesAmong(const std::vector<double>& stops, double own)
{
    std::vector<int> notches;
    for (const double value : {own, own / 2, own * 2}) {
        if (const auto stop = std::ranges::find(stops, value); stop != stops.end())
            notches.push_back(static_cast<int>(stop - stops.begin()));
    }
    return notches;
}

} // namespace

SlideView::SlideView() : m_chart(new ChartView(this))
{
    setAccessibleName(tr("Slide"));
    setMouseTracking(true);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_chart->setFocusPolicy(Qt::NoFocus);
    m_chart->setTitleVisible(false);
    m_chart->setCaptionVisible(true);
    followTheme(this, [this] {
        m_palette = themeColors();
        m_chart->setColors(m_palette);
        layOut();
    });
}

void SlideView::setSlide(Slide slide)
{
    m_slide = std::move(slide);
    setAccessibleDescription(toQString(slideInWords(m_slide)));
    if (m_slide.chart)
        m_chart->setSpec(*m_slide.chart);
    layOut();
}

void SlideView::setScale(double scale)
{
    m_scale = scale;
    layOut();
}

void SlideView::layOut()
{
    const SlideLayout& layout = m_layout.emplace(m_slide, QSizeF(size()) / m_scale, m_palette);
    m_chart->setGeometry(QTransform::fromScale(m_scale, m_scale).mapRect(layout.chartArea()).toAlignedRect() & rect());
    m_chart->setFontScale(layout.chartStyle().fontScale * m_scale);
    m_chart->setVisible(!layout.chartArea().isEmpty());
    update();
}

void SlideView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.scale(m_scale, m_scale);
    if (m_layout)
        m_layout->paint(painter);
}

void SlideView::resizeEvent(QResizeEvent* /*event*/)
{
    layOut();
}

std::string SlideView::stepAt(const QPointF& position) const
{
    const auto cell = m_layout ? m_layout->cellAt(position / m_scale) : std::nullopt;
    if (!cell || cell->second >= m_slide.table.rows[cell->first].size())
        return {};
    return m_slide.table.rows[cell->first][cell->second].step;
}

void SlideView::mouseMoveEvent(QMouseEvent* event)
{
    setCursor(stepAt(event->position()).empty() ? Qt::ArrowCursor : Qt::PointingHandCursor);
}

void SlideView::mousePressEvent(QMouseEvent* event)
{
    if (const std::string step = stepAt(event->position()); !step.empty() && onExplain)
        onExplain(step);
}

SlideSlider::SlideSlider(const Sweep& sweep, const std::function<void()>& moved)
    : m_sweep(sweep), m_stops(sliderStops(sweep)),
      m_name(new PlainLabel(toQString(sweep.input.field->label), TextStyle::Muted)), m_value(new PlainLabel),
      m_slider(new ProjectedSlider(notchesAmong(m_stops, sweep.value)))
{
    m_name->setElided(true);
    m_value->setElided(true);
    for (PlainLabel* label : {m_name, m_value})
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_slider->setAccessibleName(m_name->text());
    m_slider->setFocusPolicy(Qt::StrongFocus);
    m_slider->setRange(0, static_cast<int>(m_stops.size()) - 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_name);
    layout->addWidget(m_value);
    layout->addWidget(m_slider);
    reset();
    connect(m_slider, &QSlider::valueChanged, this, [this, moved] {
        showValue();
        moved();
    });
}

double SlideSlider::value() const
{
    return m_stops[m_slider->value()];
}

void SlideSlider::reset()
{
    const QSignalBlocker quiet(m_slider);
    m_slider->setValue(static_cast<int>(std::ranges::find(m_stops, m_sweep.value) - m_stops.begin()));
    showValue();
}

bool SlideSlider::canDouble() const
{
    return m_sweep.value > 0 && std::ranges::count(m_stops, 2 * m_sweep.value) > 0;
}

void SlideSlider::toggleDouble()
{
    const double wanted = value() == 2 * m_sweep.value ? m_sweep.value : 2 * m_sweep.value;
    if (canDouble())
        m_slider->setValue(static_cast<int>(std::ranges::find(m_stops, wanted) - m_stops.begin()));
}

void SlideSlider::setScale(double scale)
{
    m_name->setFont(textFont(16 * scale));
    m_value->setFont(textFont(21 * scale, QFont::Bold));
    m_slider->setFixedHeight(qRound(28 * scale));
}

void SlideSlider::showValue()
{
    const Field& field = *m_sweep.input.field;
    const std::string was = value() == m_sweep.value ? "" : " (was " + formatFieldNumber(field, m_sweep.value) + ")";
    m_name->setText(toQString(field.label + was));
    m_value->setText(toQString(formatFieldNumber(field, value())));
    m_slider->setAccessibleDescription(m_value->text() + toQString(was));
}

} // namespace ridgepoint
