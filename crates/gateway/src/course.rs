//! A host's way from learning to ready. It only decides, and goes by the time for which the host was watched.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::messages::Stage;

/// A host that is not ready after the time of so many trials never will be.
const MAX_TRIALS: u32 = 5;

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
    /// Why it is left alone.
    pub reason: Option<String>,
}

impl Course {
    pub fn advance(&mut self, time: Duration, pace: Pace) {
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
    fn a_host_that_never_settles_is_left_alone() {
        assert_eq!(days(26, |day| day % 3 == 0), format!("LL{}---", "t".repeat(21)));
    }
}
