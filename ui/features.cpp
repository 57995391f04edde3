#include "ui/catalog/catalog_commands.h"
#include "ui/compare/benchmark_dialog.h"
#include "ui/compare/launch_tab.h"
#include "ui/document.h"
#include "ui/evidence/evidence_page.h"
#include "ui/explain/explain_dialog.h"
#include "ui/export/export_commands.h"
#include "ui/fit/fit_page.h"
#include "ui/fleet/fleet_features.h"
#include "ui/forms/trace_import.h"
#include "ui/main_window.h"
#include "ui/meeting/meeting.h"
#include "ui/scenario_files.h"
#include "ui/start/start_dialog.h"

namespace ridgepoint {

void addFeatures([[maybe_unused]] MainWindow& window)
{
    // Side by side and what-if.
    addMeetingViews(window);

    window.addCompareTab("Launch", [&window] { return new LaunchTab(window.document()); });
    addBenchmarkImport(window);

    // What fits.
    window.addPage("Fit", [&window] {
        return new FitPage(window.document(), [&window](Scenario scenario) {
            if (window.files().replaceScenario(std::move(scenario)))
                window.showPage("Compare");
        });
    });

    // Fleet.
    addFleetFeatures(window);

    // Traces.
    addTraceImport(window);

    // Catalog.
    window.addSeparator(MainWindow::Menu::File);
    addCatalogFeature(window);

    // Evidence.
    window.addPage("Evidence", [&window] { return new EvidencePage(window.document()); });

    // Explanations and the guided start.
    addExplanations(window);
    window.addSeparator(MainWindow::Menu::File);
    addGuidedStart(window);

    // Presentation.
    addPresentation(window);

    // Reports and decision records.
    window.addSeparator(MainWindow::Menu::File);
    addExportCommands(window);
}

} // namespace ridgepoint
