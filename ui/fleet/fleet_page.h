#pragma once

#include "store/logs/reader.h"
#include "ui/background_job.h"
#include "ui/fleet/review_view.h"

class QLineEdit;
class QProgressBar;
class QStackedWidget;

namespace ridgepoint {

class Document;
class FleetTermsForm;
class InputError;

/// Opens utilization logs on another thread, and shows what to do with each device.
class FleetPage : public QWidget {
public:
    FleetPage(Document& document, std::function<void(Scenario)> openScenario);

    void chooseFiles();
    /// Returns at once. The review on show stays until the new one is ready, and when reading fails.
    void open(const QStringList& paths, const LogOptions& options = {});
    /// Asks where to save the review on show.
    void choosePdf();
    /// Of the review on show. Problems are shown, not thrown.
    void savePdf(const QString& path);
    bool isReading() const { return m_job.isBusy(); }
    /// Null until a log is read.
    const FleetReview* review() const { return m_review.get(); }

private:
    QWidget* makeWelcome();
    QWidget* makeSidebar();
    QWidget* makeProgressCard();
    void openExample();
    void adopt(std::shared_ptr<const FleetLog> log, const QString& name);
    void refuse(const InputError& error, const QStringList& paths, LogOptions options);
    void refresh();

    Document& m_document;
    std::shared_ptr<const FleetLog> m_log;
    std::shared_ptr<const FleetReview> m_review;
    QString m_folder;
    QStackedWidget* m_stack;
    FleetTermsForm* m_terms;
    FleetReviewView* m_view;
    PlainLabel* m_fileName;
    PlainLabel* m_fileFacts;
    QProgressBar* m_progress;
    QWidget* m_progressCard;
    BackgroundJob m_job;
};

} // namespace ridgepoint
