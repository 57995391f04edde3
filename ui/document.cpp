#include "ui/document.h"

#include "models/presets.h"
#include "store/files.h"
#include "ui/comparer.h"

#include <QGuiApplication>
#include <QPointer>
#include <QScopeGuard>
#include <QScopedValueRollback>
#include <QUndoStack>

#include <algorithm>
#include <future>

namespace ridgepoint {

namespace {

constexpr std::chrono::milliseconds unnoticedPause{30};

} // namespace

class Document::ScenarioEdit : public QUndoCommand {
public:
    ScenarioEdit(Document& document, const QString& text, std::shared_ptr<const Scenario> after, QString mergeKey)
        : QUndoCommand(text), m_document(document), m_before(document.m_scenario), m_after(std::move(after)),
          m_mergeKey(std::move(mergeKey)), m_run(document.m_editRun), m_workload(document.m_workload)
    {
    }

    int id() const override { return m_mergeKey.isEmpty() ? -1 : 1; }

    bool mergeWith(const QUndoCommand* other) override
    {
        const auto& next = *static_cast<const ScenarioEdit*>(other);
        if (next.m_mergeKey != m_mergeKey || next.m_run != m_run)
            return false;
        m_after = next.m_after;
        setObsolete(*m_after == *m_before);
        return true;
    }

    void undo() override { replay(m_before); }

    void redo() override
    {
        if (std::exchange(m_done, true))
            replay(m_after);
        else
            m_document.adopt(m_after);
    }

private:
    /// Goes back to the workload that was being edited, so that the change can be seen.
    void replay(const std::shared_ptr<const Scenario>& scenario)
    {
        m_document.endEdit();
        m_document.adopt(scenario);
        m_document.selectWorkload(m_workload);
        emit m_document.scenarioReplaced();
    }

    Document& m_document;
    std::shared_ptr<const Scenario> m_before, m_after;
    QString m_mergeKey;
    int m_run;
    size_t m_workload;
    bool m_done = false;
};

/// Made after the change has been applied, since only a change that worked belongs in the history.
class Document::CatalogEdit : public QUndoCommand {
public:
    CatalogEdit(Document& document, const QString& text, CatalogChange reverse)
        : QUndoCommand(text), m_document(document), m_reverse(std::move(reverse))
    {
    }

    void undo() override { reverse(); }

    void redo() override
    {
        if (std::exchange(m_done, true))
            reverse();
    }

private:
    void reverse()
    {
        try {
            m_document.withStore([this](CatalogStore& store) { m_reverse = store.apply(m_reverse); });
            m_document.adoptCatalog();
        } catch (const std::exception& error) {
            setObsolete(true);
            emit m_document.catalogFailed(QString::fromUtf8(error.what()));
        }
    }

    Document& m_document;
    CatalogChange m_reverse;
    bool m_done = false;
};

Document::Document(std::unique_ptr<CatalogStore> store, Scenario scenario, QObject* parent)
    : QObject(parent), m_store(std::move(store)), m_catalog(m_store->catalog()),
      m_scenario(std::make_shared<const Scenario>(std::move(scenario))), m_saved(m_scenario),
      m_undoStack(new QUndoStack(this)), m_comparer(std::make_unique<Comparer>())
{
    m_undoStack->setUndoLimit(undoSteps);
    connect(m_comparer.get(), &Comparer::compared, this, &Document::publish);
    connect(m_comparer.get(), &Comparer::curvesFound, this, [this](size_t workload, const auto& curves) {
        if (workload != m_results.workload)
            return;
        m_results.curves = curves;
        emit curvesChanged();
    });
    connect(m_comparer.get(), &Comparer::analyzed, this, [this](size_t workload, const auto& analysis) {
        if (workload != m_results.workload)
            return;
        m_results.analysis = analysis;
        emit analysisChanged();
    });
    connect(m_comparer.get(), &Comparer::failed, this, [this](const QString& message) {
        m_failure = tr("The comparison failed: %1").arg(message);
        emit staleChanged();
    });
    publish(m_comparer->compareAtOnce({m_catalog, m_scenario}));
    recompare();
}

Document::~Document() = default;

void Document::edit(const QString& undoText, const std::function<void(Scenario&)>& change, const QString& mergeKey)
{
    auto edited = std::make_shared<Scenario>(*m_scenario);
    change(*edited);
    if (*edited != *m_scenario && !edited->workloads.empty())
        m_undoStack->push(new ScenarioEdit(*this, undoText, std::move(edited), mergeKey));
}

void Document::setInput(const Input& input, const FieldValue& value)
{
    if (input.workload >= m_scenario->workloads.size())
        return;
    edit(
        tr("Change %1").arg(QString::fromStdString(input.field->label)),
        [&](Scenario& scenario) { input.set(scenario, value); }, QString::fromStdString(input.path()));
}

void Document::endEdit()
{
    ++m_editRun;
}

void Document::reset(Scenario scenario, const QString& path)
{
    m_comparer->cancel();
    m_undoStack->clear();
    m_path = path;
    m_fileDigest = ridgepoint::fileDigest(path.toStdString());
    m_workload = 0;
    m_selectedOffer.clear();
    m_curveInput.clear();
    m_saved = std::make_shared<const Scenario>(std::move(scenario));
    adopt(m_saved);
    emit workloadSelected();
    emit scenarioReplaced();
}

bool Document::isModified() const
{
    return !m_saved || *m_saved != *m_scenario;
}

void Document::markSaved(const QString& path)
{
    m_path = path;
    m_fileDigest = ridgepoint::fileDigest(path.toStdString());
    m_saved = m_scenario;
    endEdit();
    emit fileStateChanged();
}

bool Document::fileChangedOnDisk() const
{
    const std::string now = ridgepoint::fileDigest(m_path.toStdString());
    return !now.empty() && now != m_fileDigest;
}

void Document::markUnsaved()
{
    m_saved = nullptr;
    emit fileStateChanged();
}

void Document::applyCatalogChange(const CatalogChange& change, const QString& undoText)
{
    if (change.empty())
        return;
    CatalogChange reverse;
    withStore([&](CatalogStore& store) { reverse = store.apply(change); });
    m_undoStack->push(new CatalogEdit(*this, undoText, std::move(reverse)));
    adoptCatalog();
}

void Document::withStore(const std::function<void(CatalogStore&)>& work)
{
    const QScopedValueRollback busy(m_storeIsBusy, true);
    QEventLoop loop;
    std::future<void> done = std::async(std::launch::async, [&] {
        const auto wake = qScopeGuard([&] { QMetaObject::invokeMethod(&loop, "quit", Qt::QueuedConnection); });
        work(*m_store);
    });
    if (done.wait_for(unnoticedPause) != std::future_status::ready) {
        const std::shared_ptr<void> mark = markStale(tr("Updating the catalog…"));
        QGuiApplication::setOverrideCursor(Qt::BusyCursor);
        loop.exec(QEventLoop::ExcludeUserInputEvents);
        QGuiApplication::restoreOverrideCursor();
    }
    done.get();
}

void Document::reloadCatalog()
{
    if (m_storeIsBusy)
        return;
    if (m_store->reload())
        withStore([](CatalogStore& store) { store.catalog(); });
    adoptCatalog();
}

void Document::selectWorkload(size_t workload)
{
    workload = std::min(workload, m_scenario->workloads.size() - 1);
    if (workload == m_workload)
        return;
    m_workload = workload;
    m_selectedOffer.clear();
    endEdit();
    recompare();
    emit workloadSelected();
    if (isCurrent())
        publish(m_results.comparison);
}

void Document::selectOffer(const std::string& offerId)
{
    const auto before = m_results.selected;
    m_selectedOffer = offerId;
    resolveSelection();
    if (m_results.selected != before)
        emit optionSelected();
}

void Document::setCurveInput(const std::string& path)
{
    if (path != std::exchange(m_curveInput, path))
        recompare();
}

bool Document::isCurrent() const
{
    return m_comparer->isCurrent();
}

bool Document::isSettled() const
{
    return isCurrent() && !m_comparer->isBusy();
}

void Document::waitUntilCurrent() const
{
    while (!isCurrent() && m_comparer->isBusy())
        QCoreApplication::processEvents(QEventLoop::ExcludeUserInputEvents | QEventLoop::WaitForMoreEvents);
}

void Document::waitUntilSettled() const
{
    m_comparer->hurry();
    while (m_comparer->isBusy())
        QCoreApplication::processEvents(QEventLoop::ExcludeUserInputEvents | QEventLoop::WaitForMoreEvents);
}

QString Document::staleReason() const
{
    for (const auto& mark : m_staleMarks) {
        if (const auto reason = mark.lock())
            return *reason;
    }
    return m_failure;
}

std::shared_ptr<void> Document::markStale(const QString& reason)
{
    // Queued, because a mark may be let go by a widget that is being destroyed with its window.
    const std::shared_ptr<QString> mark(new QString(reason), [document = QPointer(this)](const QString* text) {
        delete text;
        if (document)
            QMetaObject::invokeMethod(document.data(), &Document::staleChanged, Qt::QueuedConnection);
    });
    std::erase_if(m_staleMarks, [](const auto& held) { return held.expired(); });
    m_staleMarks.push_back(mark);
    emit staleChanged();
    return mark;
}

void Document::adopt(std::shared_ptr<const Scenario> scenario)
{
    const auto previous = std::exchange(m_scenario, std::move(scenario)); // A listener may still be reading it.
    const bool selectionIsGone = m_workload >= m_scenario->workloads.size();
    if (selectionIsGone)
        m_workload = m_scenario->workloads.size() - 1;
    recompare();
    emit scenarioChanged();
    if (selectionIsGone)
        emit workloadSelected();
    emit fileStateChanged();
}

void Document::adoptCatalog()
{
    CatalogPtr merged = m_store->catalog();
    if (merged == m_catalog)
        return;
    Scenario followed = *m_scenario;
    followCatalog(followed, *std::exchange(m_catalog, merged), *merged);
    // Not a step of its own: undoing the change of the catalog leads the models back.
    if (followed != *m_scenario)
        adopt(std::make_shared<const Scenario>(std::move(followed)));
    else
        recompare();
    emit catalogChanged();
}

void Document::recompare()
{
    m_comparer->request({m_catalog, m_scenario, m_workload, m_curveInput});
}

void Document::publish(std::shared_ptr<const Comparison> comparison)
{
    const size_t workload = std::min(m_workload, comparison->workloads.size() - 1);
    m_results = {.comparison = std::move(comparison), .workload = workload};
    resolveSelection();
    if (!std::exchange(m_failure, {}).isEmpty())
        emit staleChanged();
    emit resultsChanged();
}

void Document::resolveSelection()
{
    const WorkloadComparison& ranking = m_results.ranking();
    const Option* chosen = m_selectedOffer.empty() ? nullptr : ranking.find(m_selectedOffer);
    m_results.selected = chosen ? static_cast<size_t>(chosen - ranking.options.data()) : ranking.requested;
}

} // namespace ridgepoint
