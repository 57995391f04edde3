#pragma once

#include "scenario/variants.h"
#include "store/catalog/store.h"
#include "ui/results.h"

#include <QObject>
#include <QString>

class QUndoStack;

namespace ridgepoint {

class Comparer;

/// The open scenario and the user's catalog, their undo history, what is selected, and the results that follow.
class Document : public QObject {
    Q_OBJECT
public:
    static constexpr int undoSteps = 2500;

    /// Compares the scenario before it returns; later changes are compared on another thread.
    Document(std::unique_ptr<CatalogStore> store, Scenario scenario, QObject* parent = nullptr);
    ~Document() override;

    /// Has at least one workload. The reference lasts until the next change.
    const Scenario& scenario() const { return *m_scenario; }
    /// One undoable step, or none if nothing changes. Steps with the same merge key join until endEdit.
    void edit(const QString& undoText, const std::function<void(Scenario&)>& change, const QString& mergeKey = {});
    /// Takes a value that problemWith accepts. Changes of one input merge.
    void setInput(const Input& input, const FieldValue& value);
    /// A drag or a run of typing has ended.
    void endEdit();
    QUndoStack& undoStack() const { return *m_undoStack; }

    /// Starts afresh and forgets the undo history, without asking: see ScenarioFiles::replaceScenario.
    void reset(Scenario scenario, const QString& path = {});
    /// Empty until the scenario has a file.
    const QString& path() const { return m_path; }
    bool isModified() const;
    void markSaved(const QString& path);
    void markUnsaved();
    /// Of the file as it was when it was opened or saved.
    const std::string& fileDigest() const { return m_fileDigest; }
    /// The edits were made to the file when it had this digest.
    void setFileDigest(std::string digest) { m_fileDigest = std::move(digest); }
    /// Someone else has written the file since.
    bool fileChangedOnDisk() const;

    const CatalogPtr& catalog() const { return m_catalog; }
    CatalogStore& store() const { return *m_store; }
    /// Undoable. Throws what CatalogStore::apply does, and then changes nothing.
    void applyCatalogChange(const CatalogChange& change, const QString& undoText);
    /// Runs the work on another thread, and returns or throws as it does. Meanwhile the window is painted and results
    /// arrive; keys and clicks are kept until after it.
    void withStore(const std::function<void(CatalogStore&)>& work);
    /// While `withStore` waits. The dialog that called it must not close, and so be deleted, meanwhile.
    bool isUpdatingCatalog() const { return m_storeIsBusy; }
    /// After an import, or to see what another process has changed.
    void reloadCatalog();

    /// The workload that the forms edit: an index into scenario().
    size_t workload() const { return m_workload; }
    void selectWorkload(size_t workload);
    /// The choice follows its offer through edits; an empty id follows the recommendation.
    void selectOffer(const std::string& offerId);
    /// The path of the input that the cost curves run over; empty for the workload's natural one.
    void setCurveInput(const std::string& path);

    const Results& results() const { return m_results; }
    /// The ranking is that of the scenario and catalog as they now stand.
    bool isCurrent() const;
    /// So are the curves and the analysis.
    bool isSettled() const;
    /// Handles events other than the user's until isCurrent, or isSettled, or the comparison fails.
    void waitUntilCurrent() const;
    void waitUntilSettled() const;

    /// Why the results are not those of what the forms show; empty when they are.
    QString staleReason() const;
    /// Gives that reason for as long as the mark is held.
    [[nodiscard]] std::shared_ptr<void> markStale(const QString& reason);

signals:
    void scenarioChanged();
    /// By reset, undo or redo, after scenarioChanged: forms drop half-typed text.
    void scenarioReplaced();
    void catalogChanged();
    void workloadSelected();
    /// The path, or whether there are unsaved edits.
    void fileStateChanged();
    void staleChanged();
    /// Undoing or redoing a change of the catalog did not work.
    void catalogFailed(const QString& message);

    /// A new comparison, or another workload of it.
    void resultsChanged();
    /// Another option of the same results.
    void optionSelected();
    void curvesChanged();
    void analysisChanged();

    // Any page may emit these three; the page that can answer does.
    /// A figure of results().comparison, such as "cost.total_usd"; see FigureAddress. An empty offer is the
    /// recommended.
    void explainRequested(size_t workload, const QString& offerId, const QString& step);
    /// "finance.discount_rate", "workloads[1].tokens", or "tokens" for the selected workload.
    void fieldRequested(const QString& path);
    /// The column may be empty.
    void catalogRecordRequested(const QString& table, const QString& recordId, const QString& column);

private:
    class ScenarioEdit;
    class CatalogEdit;

    void adopt(std::shared_ptr<const Scenario> scenario);
    void adoptCatalog();
    void recompare();
    void publish(std::shared_ptr<const Comparison> comparison);
    void resolveSelection();

    std::unique_ptr<CatalogStore> m_store;
    bool m_storeIsBusy = false;
    CatalogPtr m_catalog;
    std::shared_ptr<const Scenario> m_scenario;
    std::shared_ptr<const Scenario> m_saved;
    QString m_path;
    std::string m_fileDigest;
    QUndoStack* m_undoStack;
    int m_editRun = 0;
    size_t m_workload = 0;
    std::string m_selectedOffer;
    std::string m_curveInput;
    Results m_results;
    QString m_failure;
    std::vector<std::weak_ptr<QString>> m_staleMarks;
    std::unique_ptr<Comparer> m_comparer;
};

} // namespace ridgepoint
