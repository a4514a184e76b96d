//! Learned policies, on the corpus's other recordings of the same device and of others.

use crate::recordings::devices;
use crate::support::*;

#[test]
fn learned_from_ten_set_ups_at_most_a_tenth_of_the_next_lose_a_flow() {
    let Some(corpus) = corpus_of("recordings") else { return };
    let (files, mut lost) = (Files::new(), Vec::new());
    for device in devices(&corpus).0 {
        let (policy, (first, next)) = (files.path("policy"), device.recordings.split_at(10));
        device.learn(first, &[], &policy);
        lost.extend(
            next.iter().map(|recording| (recording.clone(), device.replay(&policy, recording).lost()[0].clone())),
        );
    }
    let all = lost.len();
    lost.retain(|set_up| !set_up.1.is_empty());
    assert!(all >= 70 && 10 * lost.len() <= all, "{lost:?}");
}

#[test]
fn learned_from_one_day_a_device_keeps_its_packets_on_another_and_strangers_are_stopped() {
    let Some(corpus) = corpus_of("recordings") else { return };
    let ((set_up, everyday), files) = (devices(&corpus), Files::new());
    let [policy, mud] = ["policy.limen", "policy.json"].map(|name| files.path(name));
    let (mut foreign, mut stopped) = (0, 0);
    for device in &everyday {
        for file in [&policy, &mud] {
            device.learn(&device.recordings[..1], &[], file);
        }
        for other in &device.recordings[1..] {
            assert!(device.replay(&policy, other).loss() < 0.04, "{other}");
        }
        for other in set_up.iter().chain(&everyday).filter(|other| other.maker() != device.maker()) {
            let replayed = other.replay(&policy, &other.recordings[0]);
            for flow in replayed.flows.iter().filter(|flow| flow.leaves()) {
                foreign += 1;
                stopped += usize::from(replayed.stops(flow));
            }
        }
        let attacks = device.attack(&policy, &mud);
        assert!(
            attacks.scanned <= 50 && attacks.telnet + attacks.tunnelled == 0 && attacks.flooded <= 1.0,
            "{attacks:?}"
        );
        assert_eq!(attacks.floods > 0, device.name != "smartthings-hub");
    }
    assert!(foreign > 100 && 100 * stopped >= 99 * foreign, "{stopped} of {foreign}");
}
