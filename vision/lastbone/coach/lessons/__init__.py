"""A tap-through lesson for each game."""

from lastbone.coach.lessons import long_beach_bones, short_lessons
from lastbone.coach.lessons.pages import Lesson

LESSONS: dict[str, Lesson] = {
    lesson.rules.name: lesson for lesson in (long_beach_bones.LESSON, *short_lessons.LESSONS)
}
