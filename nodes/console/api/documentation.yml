# What /docs says beyond the routes' docstrings. A test runs the examples in the page's order.
introduction: |-
  Every route needs the header `Authorization: Bearer TOKEN`. The token is the part after `#token=` in the address that `carryon up` prints; put it in the shell variable `TOKEN`.
  The examples work in this order, on a new home with the default scene. Accepting a skill needs a proposal that waits.
  Lengths are in metres, angles in radians and times in seconds. Positions are in the frame of the arm's base. This page shows `/openapi.json`.

errors:
  400: The input is understood and refused, and nothing has changed. Every error's body is `{"detail":"the cause"}`. A command that the task or the arm refuses is no error; its answer is a 200 with the `code` `refused`.
  401: The token is wrong or missing.
  403: The header `Host` or `Origin` is not this console's.
  404: There is no such task, or it has no recording.
  409: The arm is busy with another task. Wait for its end, or cancel it.
  413: The body has over 32 MB, or no stated length.
  422: A field is missing, or has the wrong type. `detail` names it.
  429: Too many calls. Nothing was done; repeat after the seconds in `Retry-After`.
  503: The graph is starting.

examples:
  POST /tasks:
    body: {task_id: example-1, text: Put the carrot in the bowl, user: ana}
  GET /tasks/{task_id}: {task_id: example-1, known_events: 1}
  POST /pictures:
    body: {name: dot.png, content: "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4v5QBAARLAaU/Dnq2AAAAAElFTkSuQmCC"}
  POST /tasks/{task_id}/commands:
    task_id: example-1
    body: {kind: cancel, operator: bo, reason: an example}
  POST /stop:
    body: {operator: bo}
  POST /unlatch:
    body: {operator: bo}
  POST /arm:
    body: {kind: arm, operator: bo}
  POST /simulation/reset:
    body: {seed: 3}
  POST /simulation/meddle:
    operator: bo
    body: {kind: obstacle, position: [0.6, 0.0]}
  GET /history: {limit: 5}
  GET /tasks/{task_id}/replay: {task_id: example-1}
  GET /memory: {user: ana}
  POST /memory/entries:
    user: ana
    operator: bo
    body: {kind: allergy, subject: peanut}
  PATCH /memory/entries/{entry}:
    user: ana
    entry: 1
    body: {subject: wheat}
  DELETE /memory/entries/{entry}: {user: ana, entry: 2}
  POST /memory/roll-back:
    user: ana
    body: {version: 1}
  POST /memory/erase: {user: former-guest}
  POST /skills:
    body: {scope: "object:carrot", changes: {grasp_depth: 0.02}, operator: bo, note: It slipped}
  POST /skills/roll-back:
    body: {version: 0, operator: bo}
  POST /skills/accept:
    body: {version: 3, operator: bo}

fields:
  task_id: The id that the task was started with.
  known_events: How many events the caller has. The answer waits up to a second for more.
  known_revision: The `revision` of the last answer. If it still holds, the task is left out.
  operator: The name of the person who acts, for the record. Nothing checks it.
  user: Whose memory it is. Case and extra spaces don't count.
  limit: How many tasks to give at most.
  before: Gives only tasks that started before this Unix time, such as the last answer's last `started`.
  entry: An entry's `id`, from `GET /memory`. An edit gives the entry a new one.
  kind: What sort of entry it is. `diet`, `allergy`, `avoid` and `only` stop food from being served.
  subject: What the entry is about, such as a food, a diet or a thing.
  value: For a `place`, `habit`, `thing` or `note`, what holds of the subject.
  version: A version's `number`, from `GET /memory` or `GET /skills`.
  scope: Which objects the change is for. `GET /skills` lists the scopes.
  changes: New values by name. `fields` in `GET /skills` gives their meanings and bounds.
  note: Why the change is made.
  seed: Decides where objects without a position stand.
  world: A world as in a scene file, in place of the scene's own.
  name: What an error calls the picture.
  content: A PNG, JPEG or WebP file of up to 20 MB, in base64.

  Request.task_id: Chosen by the caller, so that a repeated call starts nothing. Up to 100 letters, digits, `-` and `_`.
  Request.text: What the user says, up to 4,000 characters.
  Request.user: Whose memory, diets and allergies apply.
  Request.conversation: The `conversation` of an earlier status, to answer its question or go on. Empty starts a new one.
  Request.target: For an instruction, the object to move. By default it is read from the text.
  Request.destination: For an instruction, where the target goes. By default it is read from the text.
  Request.contacts: For an instruction, further objects that the arm may touch.
  Request.steps: For an instruction, its goals. By default they are read from its text.
  Request.retries: For an instruction, how often recovery may step in.
  Request.timeout_s: For an instruction, how long the policy may have the arm at a stretch.
  Command.kind: Anyone may `cancel`, `pause` and `jog_off`; the others need an `operator`. `jog`, `retarget` and `confirm_grasp` need a `takeover` that allows them. A `note` only adds its `reason` to the events.
  Command.task_id: Ignored; the path names the task.
  Command.number: Ignored; the console numbers the commands.
  Command.operator: The name of the person who acts.
  Command.reason: For the record. A takeover needs one.
  Command.allowed: For a takeover, what the operator may do.
  Command.duration_s: For a takeover, how long it lasts. At most an hour.
  Command.target: For a retarget, the new object.
  ArmCommand.kind: "`arm` lets the arm move, `disarm` forbids it, and `clear` clears a reflex."
  ArmCommand.number: Ignored; the console numbers the commands.
  ArmCommand.operator: The name of the person who acts. Only `disarm` works without one.
  Meddle.kind: "`obstacle` drops a post in, `clear` removes it, and `knock` strikes the target."
  Meddle.number: Ignored; the console numbers the commands.
  Meddle.target: What is knocked. The post leaves room to reach this and the destination, and stands near the way between them.
  Meddle.destination: Where the target is going.
  Meddle.position: The x and y near which the post stands, even if that blocks the task.
  Reply.number: The console's number for the command, as in the audit log.
  Reply.code: After a `timeout` the command may yet take effect.
  Reply.reason: Why it was refused, or what was done.
  Status.state: Where the task stands. It has ended once `code` is set.
  Status.reply: What the planner says to the user, such as its question.
  Status.conversation: Goes into the user's next request.
  Status.subtasks: The plan, finished steps included.
  Status.done: The ids of the finished subtasks.
  Status.events: All that has happened, from the oldest.
