#include "studio/lesson/lesson_state.h"

LessonProgress teaching_progress(const Studio *studio) {
    const Teaching *teaching = studio_state(studio, &tool_lesson);
    return (LessonProgress){teaching->index, teaching->count, teaching->revealed,
                            &teaching->step, teaching->began, teaching->taken_over};
}

bool teaching_is_asking(const Studio *studio) {
    const Teaching *teaching = studio_state(studio, &tool_lesson);
    return teaching->count > 0 && *teaching->step.question && !teaching->revealed;
}
