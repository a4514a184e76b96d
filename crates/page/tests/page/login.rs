//! Getting a session, and doing without one.

use crate::client::Client;
use crate::mock::CAMERA;

#[test]
fn without_a_session_every_page_is_the_same_login_page() {
    let mut client = Client::new();
    let login = client.get("/login").is(200).says("sudo limen login").body;
    let (device, version) = (format!("/device/{CAMERA}"), format!("/device/{CAMERA}/version/1"));
    for cookie in [String::new(), format!("limen-{}=guess", client.mock.port)] {
        client.cookie = cookie;
        for path in ["/", &device, &version, "/device/02:00:00:00:00:99", "/history", "/account", "/nothing"] {
            assert!(client.get(path).is(401).body == login, "{path}");
            assert!(client.post(path, &format!("do=quarantine&device={CAMERA}")).is(401).body == login, "{path}");
        }
    }
    assert!(client.mock.state().changes.is_empty());
}

#[test]
fn a_link_is_spent_by_its_button_and_only_once() {
    let mut client = Client::new();
    client.get("/login?code=first").is(200).says("name=\"code\" value=\"first\"");
    client.get("/login?code=%22%3E%3Cb%3E").says("value=\"&quot;&gt;&lt;b&gt;\"");
    assert_eq!(client.mock.state().requests, 0);
    let answer = client.log_in("+http%3A%2F%2F127.0.0.1%2Flogin%3Fcode%3Dfirst+");
    let cookie =
        format!("limen-{}=secret-of-first; Path=/; Max-Age=2592000; HttpOnly; SameSite=Strict", client.mock.port);
    assert_eq!((answer.header("Set-Cookie"), answer.header("Location")), (Some(&*cookie), Some("/")));
    assert!(!client.get("/").is(200).body.contains("secret-of-first"));
    for code in ["first", "", &"x".repeat(1000)] {
        let refusal = client.post("/login", &format!("code={code}")).is(401).says("wrong, used or too old");
        assert_eq!(refusal.header("Set-Cookie"), None);
    }
}

#[test]
fn a_user_invites_another_and_logs_out_alone() {
    let mut client = Client::logged_in();
    let first = client.cookie.clone();
    client.post("/account", "do=invite").is(200).says("/login?code=second").says("10 minutes");
    client.log_in("second");
    assert!(
        client.post("/account", "do=logout").is(303).header("Set-Cookie").unwrap().contains("=; Path=/; Max-Age=0")
    );
    client.get("/").is(401);
    client.post("/", &format!("do=release&device={CAMERA}")).is(401);
    assert_eq!(client.mock.state().refused, 0);
    client.cookie = first;
    client.get("/").is(200);
}

#[test]
fn the_metrics_need_no_login_and_name_no_peer() {
    let metrics = Client::new().get("/metrics").is(200).body;
    for line in [
        "limen_devices{state=\"confined\"} 4",
        "limen_learning{stage=\"ready\"} 1",
        "limen_learning{stage=\"left-alone\"} 1",
        "limen_alerts_total{kind=\"new-device\"} 8",
        "# TYPE limen_alerts_total counter",
        "limen_suggestions 1",
        "limen_approvals_awaited 1",
    ] {
        assert!(metrics.lines().any(|found| found == line), "{line} in {metrics}");
    }
    assert!(metrics.contains("name=\"Garden camera\"") && !metrics.contains("lumo.example"), "{metrics}");
}
