#include "ui/forms/workload_list.h"

#include "models/default_workload.h"
#include "present/text/names.h"
#include "ui/document.h"
#include "ui/theme.h"
#include "ui/widgets/painting.h"
#include "ui/widgets/plain_text.h"

#include <QBoxLayout>
#include <QListWidget>
#include <QMenu>
#include <QPainter>
#include <QPushButton>
#include <QStyledItemDelegate>

namespace ridgepoint {

namespace {

constexpr int workloadRowHeight = 26;
constexpr int workloadRowsShown = 5;

class WorkloadDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const override
    {
        return {50, workloadRowHeight};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const Palette& colors = themeColors();
        const bool selected = option.state.testFlag(QStyle::State_Selected);
        const bool focused = option.state.testFlag(QStyle::State_HasFocus) &&
                             option.widget->window()->testAttribute(Qt::WA_KeyboardFocusChange);
        if (selected || option.state.testFlag(QStyle::State_MouseOver))
            paintRounded(*painter, option.rect, 5, selected ? colors.accentSoft : colors.background,
                         focused ? colors.accent : QColor());
        const QRect room = option.rect.adjusted(28, 0, -6, 0);
        painter->setFont(textFont(13, selected ? QFont::Bold : QFont::Normal));
        painter->setPen(selected ? colors.accent : colors.muted);
        painter->drawText(option.rect.adjusted(0, 0, 28 - option.rect.width(), 0), Qt::AlignCenter,
                          QString::number(index.row() + 1));
        painter->setPen(selected ? colors.accent : colors.text);
        painter->drawText(room, Qt::AlignVCenter | Qt::TextSingleLine,
                          painter->fontMetrics().elidedText(index.data().toString(), Qt::ElideMiddle, room.width()));
    }
};

QPushButton* makeMenuLink(const QString& text, const QString& accessibleName, QMenu* menu)
{
    QPushButton* button = makeButton(text, ButtonStyle::Link);
    button->setAccessibleName(accessibleName);
    QObject::connect(button, &QPushButton::clicked, menu,
                     [button, menu] { menu->popup(button->mapToGlobal(QPoint(0, button->height()))); });
    return button;
}

void insertAndSelect(Document& document, const QString& undoText, size_t index, const Workload& workload)
{
    if (document.scenario().workloads.size() >= maxWorkloads)
        return;
    document.edit(undoText, [&](Scenario& scenario) { insertWorkload(scenario, index, workload); });
    document.selectWorkload(index);
}

} // namespace

WorkloadList::WorkloadList(Document& document) : m_document(document), m_list(new QListWidget)
{
    QMenu* arrange = makeArrangeMenu();
    auto* header = new QHBoxLayout;
    header->addWidget(new PlainLabel(tr("Workloads"), TextStyle::Section), 1);
    header->addWidget(makeMenuLink(tr("Add"), tr("Add a workload"), makeAddMenu()));
    header->addWidget(makeMenuLink(tr("Edit"), tr("Rename, copy, move or remove the workload"), arrange));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(3);
    layout->addLayout(header);
    layout->addWidget(m_list);

    m_list->setAccessibleName(tr("Workloads"));
    m_list->setFrameShape(QFrame::NoFrame);
    m_list->setItemDelegate(new WorkloadDelegate(m_list));
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->viewport()->setAttribute(Qt::WA_Hover);
    m_list->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_list, &QWidget::customContextMenuRequested, arrange,
            [this, arrange](const QPoint& at) { arrange->popup(m_list->mapToGlobal(at)); });
    connect(m_list, &QListWidget::currentRowChanged, this, [this](int row) {
        if (row >= 0)
            m_document.selectWorkload(row);
    });
    connect(m_list, &QListWidget::doubleClicked, this, [this] { emit m_document.fieldRequested("workload.name"); });
    connect(&document, &Document::scenarioChanged, this, &WorkloadList::refresh);
    connect(&document, &Document::workloadSelected, this, &WorkloadList::refresh);
    refresh();
}

QMenu* WorkloadList::makeAddMenu()
{
    auto* menu = new QMenu(this);
    for (size_t kind = 0; kind < enumNames<Kind>.size(); ++kind) {
        menu->addAction(toQString(labelOf(static_cast<Kind>(kind))), this, [this, kind] {
            const std::vector<Workload>& workloads = m_document.scenario().workloads;
            const Job& selected = workloads[m_document.workload()].job;
            Workload added = newWorkload(static_cast<Kind>(kind), *m_document.catalog());
            // What one trains, one usually goes on to serve.
            if (isLanguageModel(added.job.kind) && isLanguageModel(selected.kind))
                added.job.model = selected.model;
            insertAndSelect(m_document, tr("Add a workload"), workloads.size(), added);
        });
    }
    connect(menu, &QMenu::aboutToShow, this, [this, menu] {
        for (QAction* action : menu->actions())
            action->setEnabled(m_document.scenario().workloads.size() < maxWorkloads);
    });
    return menu;
}

QMenu* WorkloadList::makeArrangeMenu()
{
    auto* menu = new QMenu(this);
    const auto moveBy = [this](int step) {
        const size_t from = m_document.workload();
        const size_t to = from + step;
        if (to >= m_document.scenario().workloads.size())
            return;
        m_document.edit(tr("Move a workload"), [&](Scenario& scenario) { swapWorkloads(scenario, from, to); });
        m_document.selectWorkload(to);
    };
    menu->addAction(tr("Rename"), this, [this] { emit m_document.fieldRequested("workload.name"); });
    QAction* duplicate = menu->addAction(tr("Duplicate"), this, [this] {
        const size_t index = m_document.workload();
        insertAndSelect(m_document, tr("Duplicate a workload"), index + 1, m_document.scenario().workloads[index]);
    });
    QAction* up = menu->addAction(tr("Move up"), this, [moveBy] { moveBy(-1); });
    QAction* down = menu->addAction(tr("Move down"), this, [moveBy] { moveBy(1); });
    QAction* remove = menu->addAction(tr("Remove"), this, [this] {
        m_document.edit(tr("Remove a workload"),
                        [this](Scenario& scenario) { removeWorkload(scenario, m_document.workload()); });
    });
    connect(menu, &QMenu::aboutToShow, this, [this, duplicate, up, down, remove] {
        const size_t count = m_document.scenario().workloads.size();
        duplicate->setEnabled(count < maxWorkloads);
        up->setEnabled(m_document.workload() > 0);
        down->setEnabled(m_document.workload() + 1 < count);
        remove->setEnabled(count > 1);
    });
    return menu;
}

void WorkloadList::refresh()
{
    const Scenario& scenario = m_document.scenario();
    const int count = static_cast<int>(scenario.workloads.size());
    const QSignalBlocker quiet(m_list);
    while (m_list->count() > count)
        delete m_list->takeItem(m_list->count() - 1);
    while (m_list->count() < count)
        m_list->addItem(QString());
    for (int i = 0; i < count; ++i) {
        const QString title = toQString(workloadTitle(scenario, i));
        if (m_list->item(i)->text() != title) {
            m_list->item(i)->setText(title);
            m_list->item(i)->setToolTip(plainTip(title));
        }
    }
    m_list->setFixedHeight(std::min(count, workloadRowsShown) * workloadRowHeight);
    m_list->setCurrentRow(static_cast<int>(m_document.workload()));
}

} // namespace ridgepoint
