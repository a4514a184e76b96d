//! Capture files, and the network's frames in them. What is written reads back, and each frame gets a verdict.

#![no_main]

use limen_capture::{Capture, Error, Writer};
use limen_fuzz::{file, gateway};
use limen_network::Site;
use limen_network::listen::Listener;
use limen_network::replay::{Replay, infer};

/// Each frame's bytes and length.
fn frames(capture: &Capture) -> Result<Vec<(Vec<u8>, u32)>, Error> {
    let mut frames = Vec::new();
    let ending = capture.read(&|_| (), |frame| {
        frames.push((frame.data.to_vec(), frame.length));
        assert!(frame.number == frames.len() as u64 && frame.data.len() <= frame.length as usize);
        Ok::<_, Error>(())
    })?;
    assert!(ending.is_none_or(|ending| ending.frames == frames.len() as u64));
    Ok(frames)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let capture = Capture::open(file(bytes).path()).unwrap();
    let Ok(read) = frames(&capture) else { return };
    let (mut writer, mut listener) = (Writer::new(Vec::new(), 1).unwrap(), Listener::default());
    for (index, (data, length)) in read.iter().enumerate() {
        writer.write(0, data, *length as usize).unwrap();
        listener.observe(data, index % 2 == 1, 0);
    }
    assert_eq!(frames(&Capture::open(file(&writer.finish().unwrap()).path()).unwrap()).unwrap(), read);

    let Ok(inferred) = infer(&capture, None, Site::default(), &|_| ()) else { return };
    let mut replay = Replay::new(&inferred, gateway::layer(inferred.site.clone()), &[], None).unwrap();
    if capture.read(&|_| (), |frame| replay.frame(frame).map(drop)).is_ok() {
        let report = replay.finish();
        assert_eq!(report.allowed + report.dropped + report.skipped, read.len() as u64);
    }
});
