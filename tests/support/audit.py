from lazarus.values.caller import OWNER

KEY = "a signing key for the tests"


def record_request(trail, caller=OWNER, status="verified", question="What was revenue?"):
    """Three records: a question, a check and a final. Returns the request's id."""
    recorder = trail.begin("ask", caller)
    recorder.event("question", question=question)
    recorder.event("check", passed=True)
    recorder.event("final", status=status)
    recorder.commit()
    return recorder.id
