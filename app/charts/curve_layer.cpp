#include "charts/curve_layer.h"

#include <QAreaSeries>
#include <QChart>
#include <QGraphicsLayout>
#include <QGraphicsScene>
#include <QLegend>
#include <QLineSeries>
#include <QPainter>
#include <QValueAxis>

namespace ridgepoint {

struct CurveLayer::Scene {
    Scene()
    {
        scene.setItemIndexMethod(QGraphicsScene::NoIndex);
        scene.addItem(chart);
        chart->legend()->hide();
        chart->setBackgroundVisible(false);
        chart->setMargins({});
        chart->layout()->setContentsMargins(0, 0, 0, 0);
        for (QValueAxis* axis : {x, y}) {
            axis->setVisible(false);
            chart->addAxis(axis, axis == x ? Qt::AlignBottom : Qt::AlignLeft);
        }
    }

    template <typename Series>
    Series* attach(Series* series)
    {
        chart->addSeries(series);
        series->attachAxis(x);
        series->attachAxis(y);
        return series;
    }

    /// Series are painted in the order added, and bands go under lines.
    void reserve(size_t bandCount, size_t lineCount)
    {
        if (bands.size() < bandCount) {
            chart->removeAllSeries();
            bands.clear();
            lines.clear();
        }
        while (bands.size() < bandCount) {
            auto* band = new QAreaSeries;
            band->setUpperSeries(new QLineSeries(band));
            band->setLowerSeries(new QLineSeries(band));
            bands.push_back(attach(band));
            band->setPen(Qt::NoPen);
        }
        while (lines.size() < lineCount)
            lines.push_back(attach(new QLineSeries));
    }

    QGraphicsScene scene;
    QChart* chart = new QChart;
    QValueAxis* x = new QValueAxis;
    QValueAxis* y = new QValueAxis;
    std::vector<QAreaSeries*> bands;
    std::vector<QLineSeries*> lines;
};

CurveLayer::CurveLayer() = default;
CurveLayer::~CurveLayer() = default;

void CurveLayer::paint(QPainter& painter, const QRectF& plot, const std::vector<DrawnCurve>& curves,
                       const std::vector<CurveBand>& bands)
{
    if (curves.empty() && bands.empty())
        return;
    if (!m_scene)
        m_scene = std::make_unique<Scene>();
    Scene& scene = *m_scene;
    scene.reserve(bands.size(), curves.size());

    // Qt Charts clips at the ends of its axes, which would halve a line that runs along one.
    constexpr double bleed = 4;
    const QRectF target = plot.adjusted(-bleed, -bleed, bleed, bleed);
    const QRectF source({}, target.size());
    scene.chart->setGeometry(source);
    scene.chart->setPlotArea(source);
    scene.x->setRange(-bleed / plot.width(), 1 + bleed / plot.width());
    scene.y->setRange(-bleed / plot.height(), 1 + bleed / plot.height());
    scene.chart->layout()->activate();

    for (size_t index = 0; index < scene.bands.size(); ++index) {
        QAreaSeries* series = scene.bands[index];
        series->setVisible(index < bands.size());
        if (index >= bands.size())
            continue;
        series->setBrush(bands[index].color);
        series->lowerSeries()->replace(bands[index].low);
        series->upperSeries()->replace(bands[index].high);
    }
    for (size_t index = 0; index < scene.lines.size(); ++index) {
        QLineSeries* series = scene.lines[index];
        series->setVisible(index < curves.size());
        if (index >= curves.size())
            continue;
        // Qt Charts draws a solid line piece by piece, which shows at the joints, but one long dash as a whole.
        QPen pen = curves[index].pen;
        if (pen.style() == Qt::SolidLine)
            pen.setDashPattern({1e5, 1});
        series->setPen(pen);
        series->replace(curves[index].points);
    }
    // Qt Charts draws a dashed line as a path, which a brush left over would fill.
    painter.setBrush(Qt::NoBrush);
    scene.scene.render(&painter, target, source, Qt::IgnoreAspectRatio);
}

} // namespace ridgepoint
