// Pictures of one trial: who is still alive at each score, and where the risk lies.
#pragma once

#include "draw/ui/plot.h"
#include "lab/trial.h"

// The share of rounds that reached each score on the plot's axis.
void chart_survival(const Plot *plot, const Tally *tally, Pen pen);
// A page with its figures, its survival curve, the risk at each score and the causes of death.
void chart_trial(Ui *ui, Rect area, const char *heading, const Trial *trial);
// Takes the top of a page for a heading and, unless it is NULL, a warning.
void chart_heading(Ui *ui, Rect *area, const char *heading, const char *warning);
// As it is shown in a table: "12", "200+", "3.5" or "40%".
Name chart_figure(const Tally *tally, Statistic statistic);
// Makes the axis cover nearly all of the tally's times or readings.
void chart_cover_values(Axis *axis, const Tally *tally);
