//! A host's way from learning to ready. It only decides, and goes by the time for which the host was watched.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::messages::Stage;

/// A host that is not ready after the time of so many trials never will be.
const MAX_TRIALS: u32 = 5;
/// A host that is silent for this long before it is ready was a visitor.
const LONGEST_SILENCE: Duration = Duration::from_secs(30 * 86_400);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pace {
    pub learning: Duration,
    pub trial: Duration,
}

impl Default for Pace {
    fn default() -> Self {
        const DAY: Duration = Duration::from_secs(86_400);
        Self { learning: 3 * DAY, trial: 4 * DAY }
    }
}

impl Pace {
    /// For how long after a host was last heard the time counts. So one that is switched off does not become ready.
    pub fn patience(self) -> Duration {
        self.learning / 3
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Course {
    /// Never [`Stage::Confined`], which is a matter of the host's policy.
    pub stage: Stage,
    /// The time spent learning and on trial.
    watched: Duration,
    /// The time on trial since it last did something new.
    calm: Duration,
    /// The time since it was last watched.
    silent: Duration,
    /// Why it is left alone.
    pub reason: Option<String>,
}

impl Course {
    pub fn advance(&mut self, time: Duration, pace: Pace) {
        self.silent = Duration::ZERO;
        match self.stage {
            Stage::Learning | Stage::Trial => self.watched += time,
            _ => return,
        }
        if self.stage == Stage::Trial {
            self.calm += time;
        } else if self.watched >= pace.learning {
            self.stage = Stage::Trial;
        }
        if self.calm >= pace.trial {
            self.stage = Stage::Ready;
            // One that has settled once gets all its trials again, after an update of its firmware.
            self.watched = pace.learning;
        }
    }

    /// Whether time changes anything.
    pub fn is_under_way(&self) -> bool {
        matches!(self.stage, Stage::Learning | Stage::Trial) && !self.watched.is_zero()
    }

    /// Time passes in which the host is not heard. True once what was learned of it is to be deleted.
    pub fn wait(&mut self, time: Duration) -> bool {
        if self.is_under_way() {
            self.silent += time;
        }
        self.silent >= LONGEST_SILENCE
    }

    /// It has done something that the policy on trial would have dropped.
    pub fn note_growth(&mut self, pace: Pace) {
        if matches!(self.stage, Stage::Trial | Stage::Ready) {
            self.stage = Stage::Trial;
            self.calm = Duration::ZERO;
            if self.watched > pace.learning + MAX_TRIALS * pace.trial {
                self.leave_alone("it keeps doing new things".into());
            }
        }
    }

    pub fn leave_alone(&mut self, reason: String) {
        *self = Self { stage: Stage::LeftAlone, reason: Some(reason), ..Self::default() };
    }

    pub fn time_to_ready(&self, pace: Pace) -> Option<Duration> {
        match self.stage {
            Stage::Learning => Some(pace.learning.saturating_sub(self.watched) + pace.trial),
            Stage::Trial => Some(pace.trial.saturating_sub(self.calm)),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The stage after each day, where the host does something new on the days that `grows` picks.
    fn days(count: u32, grows: impl Fn(u32) -> bool) -> String {
        let (mut course, pace) = (Course::default(), Pace::default());
        let day = |number| {
            course.advance(Duration::from_secs(86_400), pace);
            if grows(number) {
                course.note_growth(pace);
            }
            match course.stage {
                Stage::Learning => 'L',
                Stage::Trial => 't',
                Stage::Ready => 'R',
                _ => '-',
            }
        };
        (1..=count).map(day).collect()
    }

    #[test]
    fn a_trial_starts_again_with_each_new_thing() {
        assert_eq!(days(8, |day| day < 3), "LLttttRR");
        assert_eq!(days(15, |day| day == 5 || day == 11), "LLttttttRRttttR");
    }

    #[test]
    fn a_visitor_is_let_go_and_a_device_that_is_ready_is_kept() {
        let (pace, month) = (Pace::default(), LONGEST_SILENCE);
        let mut course = Course::default();
        assert!(!course.wait(month));
        course.advance(pace.learning, pace);
        assert!(!course.wait(month / 2));
        course.advance(Duration::from_secs(1), pace);
        assert!(!course.wait(month / 2) && course.clone().wait(month / 2));
        course.advance(pace.trial, pace);
        assert!(course.stage == Stage::Ready && !course.wait(month));
    }

    #[test]
    fn a_host_that_never_settles_is_left_alone() {
        assert_eq!(days(26, |day| day % 3 == 0), format!("LL{}---", "t".repeat(21)));
    }
}
