#include "studio/lesson/lesson_state.h"

LessonProgress teaching_progress(const Studio *studio) {
    const Teaching *teaching = studio_state(studio, &tool_lesson);
    return (LessonProgress){teaching->index, teaching->count, teaching->revealed, &teaching->step};
}
