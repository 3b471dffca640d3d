"""The learning screens, for the registry."""

from lastbone.web.learn import can_i_go, hub, lesson, practice
from lastbone.web.ui.screen import Screen

SCREENS = [
    Screen("help", "Can I go?", "help", "Help with your turn, a step at a time.", can_i_go.show),
    Screen("learn", "Learn", "school", "Lessons, and practice against the computer.", hub.show, "Learn"),
    Screen("lesson", "Lesson", "school", "", lesson.show),
    Screen("practice", "Practice", "smart_toy", "", practice.show),
]
