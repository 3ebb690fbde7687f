-- One atomic step of a crawl's frontier: some changes, then one question.
-- crawl/frontier.pl says what they mean. Times are microseconds, by Redis's clock.
--
-- KEYS[1] is the crawl, a hash of `version` and the totals `pages`, `queued`, `taken`, `failed`
-- and `postponed`. After it come:
--
--   :seen        hash  key -> its depth, or "-" and the reason it stands refused
--   :sequels     hash  key -> host and task, to be queued if its depth is lowered
--   :queue:HOST  list  of key and task
--   :taken:HOST  hash  key -> task
--   :set_aside   list  of key, host and task
--   :turns       zset  host -> when it may be leased; those with jobs and no holder
--   :rests       hash  host -> the end of its rest
--   :memos       hash  host -> memo
--   :holders     hash  host -> worker
--   :leases      zset  worker -> when its leases lapse
--   :serials     hash  worker -> the number of its last step
--   :hungry      hash  the worker that lately found no host, and how many it holds
--   :facts list, :counters hash, :refusals hash
--
-- A pair, such as key and task, is stored as two lines.

-- Format 2 only adds to format 1, so the first step on such a crawl just raises its version.
local VERSION = '2'
local crawl, call = KEYS[1], redis.call
local seen, updates, turns = crawl .. ':seen', crawl .. ':sequels', crawl .. ':turns'
local holders, leases, hungry = crawl .. ':holders', crawl .. ':leases', crawl .. ':hungry'
local function queue_of(host) return crawl .. ':queue:' .. host end
local function taken_of(host) return crawl .. ':taken:' .. host end

local read = 0
local function word()
    read = read + 1
    return ARGV[read]
end
local function number() return tonumber(word()) end
local function set_of_words()
    local set = {}
    for _ = 1, number() do set[word()] = true end
    return set
end

local worker, serial, lease_time, max_pages = word(), number(), number(), number()
local clock = call('TIME')
local now = clock[1] * 1e6 + clock[2]

local function pair(first, second) return first .. '\n' .. second end
local function unpair(text) return string.match(text, '^([^\n]*)\n(.*)$') end
local function add(total, amount) call('HINCRBY', crawl, total, amount) end
local function add_refusals(reason, count) call('HINCRBY', crawl .. ':refusals', reason, count) end
local function total(name) return tonumber(call('HGET', crawl, name) or 0) end
local function holds(host) return call('HGET', holders, host) == worker end

local function allowance(wanted)
    if max_pages < 0 then return wanted end
    return math.max(0, math.min(wanted, max_pages - total('pages') - total('taken')))
end

-- Queues and leases

local function await_turn(host)
    now = now + 1 -- so that the hosts of one step keep their order
    local rest = tonumber(call('HGET', crawl .. ':rests', host) or 0)
    call('ZADD', turns, 'NX', math.max(now, rest), host)
end

local function enqueue(key, host, task, side)
    local length = call(side == 'front' and 'LPUSH' or 'RPUSH', queue_of(host), pair(key, task))
    add('queued', 1)
    if length == 1 and call('HEXISTS', holders, host) == 0 then await_turn(host) end
end

-- Is the job still this worker's? If so, it is no longer taken.
local function dequeue(key, host)
    if not holds(host) or call('HDEL', taken_of(host), key) == 0 then return false end
    add('taken', -1)
    add('queued', -1)
    return true
end

local function end_lease(host)
    local taken = call('HGETALL', taken_of(host))
    for i = #taken, 2, -2 do call('LPUSH', queue_of(host), pair(taken[i - 1], taken[i])) end
    if #taken > 0 then add('taken', -#taken / 2) end
    call('DEL', taken_of(host))
    call('HDEL', holders, host)
    if call('EXISTS', queue_of(host)) == 1 then await_turn(host) end
end

local function end_leases(holder, spared)
    local all = call('HGETALL', holders)
    for i = 1, #all, 2 do
        if all[i + 1] == holder and not spared[all[i]] then end_lease(all[i]) end
    end
end

local function dismiss(holder)
    end_leases(holder, {})
    call('ZREM', leases, holder)
end

-- Changes

local change = {}

function change.queue()
    local key, host, depth, task, side = word(), word(), number(), word(), word()
    local old = call('HGET', seen, key)
    local reason = old and string.match(old, '^-(.*)$')
    if old and not reason and depth >= tonumber(old) then return end
    call('HSET', seen, key, depth)
    if reason then add_refusals(reason, -1) end
    if reason or not old then return enqueue(key, host, task, side) end
    local update = call('HGET', updates, key)
    if update then
        call('HDEL', updates, key)
        host, task = unpair(update)
        enqueue(key, host, task, 'back')
    end
end

function change.refuse()
    local key, reason = word(), word()
    if call('HSETNX', seen, key, '-' .. reason) == 1 then add_refusals(reason, 1) end
end

function change.note() call('RPUSH', crawl .. ':facts', word()) end

function change.count() call('HINCRBY', crawl .. ':counters', word(), 1) end

function change.requeue()
    for _ = 1, call('LLEN', crawl .. ':set_aside') do
        local key, rest = unpair(call('LPOP', crawl .. ':set_aside'))
        local host, task = unpair(rest)
        enqueue(key, host, task, 'back')
    end
    add('pages', 0 - total('failed'))
    call('HDEL', crawl, 'failed', 'postponed')
end

-- The detail is the reason for a refusal, or the task of a job that is set aside.
function change.finish()
    local key, host, depth, outcome, detail, update = word(), word(), number(), word(), word(), word()
    if not dequeue(key, host) then return end
    if outcome == 'page' or outcome == 'failed' then add('pages', 1) end
    if outcome == 'refused' then add_refusals(detail, 1) end
    if outcome == 'failed' or outcome == 'postponed' then
        add(outcome, 1)
        call('RPUSH', crawl .. ':set_aside', pair(key, pair(host, detail)))
    end
    if update == 'none' then return end
    if tonumber(call('HGET', seen, key)) < depth then return enqueue(key, host, update, 'back') end
    call('HSET', updates, key, pair(host, update))
end

function change.put_back()
    local key, host, task = word(), word(), word()
    if dequeue(key, host) then enqueue(key, host, task, 'front') end
end

function change.rest()
    local host, seconds, memo = word(), number(), word()
    if not holds(host) then return end
    call('HSET', crawl .. ':rests', host, math.ceil(now + seconds * 1e6))
    call('HSET', crawl .. ':memos', host, memo)
end

function change.release()
    local host = word()
    if holds(host) then end_lease(host) end
end

-- Questions. Each may be asked twice, if its answer is lost with the connection.

local question = {}

function question.nothing() return {} end

function question.look_up()
    local statuses = {}
    for i = 1, number() do
        local entry = call('HGET', seen, word())
        statuses[i] = entry and (string.sub(entry, 1, 1) == '-' and 'refused' or tonumber(entry)) or 'new'
    end
    return statuses
end

function question.lease()
    local held, facts_had, excluded = number(), number(), set_of_words()
    if allowance(1) == 0 then return {} end
    local poorest = call('HMGET', hungry, 'worker', 'held')
    for _, host in ipairs(call('ZRANGEBYSCORE', turns, 0, now, 'LIMIT', 0, #ARGV)) do
        if not excluded[host] then
            call('ZREM', turns, host)
            call('HSET', holders, host, worker)
            if poorest[1] == worker then call('DEL', hungry) end
            return {host, call('HGET', crawl .. ':memos', host) or '[]',
                    call('LRANGE', crawl .. ':facts', facts_had, -1)}
        end
    end
    if not poorest[1] or poorest[1] == worker or held <= tonumber(poorest[2]) then
        call('HSET', hungry, 'worker', worker, 'held', held)
        call('PEXPIRE', hungry, 300)
    end
    return {}
end

function question.take()
    local host, jobs = word(), {}
    local most = allowance(number())
    if most == 0 or not holds(host) then return jobs end
    for i, entry in ipairs(call('LPOP', queue_of(host), most) or {}) do
        local key, task = unpair(entry)
        call('HSET', taken_of(host), key, task)
        jobs[i] = {key, tonumber(call('HGET', seen, key)), task}
    end
    add('taken', #jobs)
    return jobs
end

function question.holders() return call('HLEN', holders) end

function question.count() return tonumber(call('HGET', crawl .. ':counters', word()) or 0) end

function question.tally()
    return {total('pages'), total('queued'), total('failed'), total('postponed'),
            call('HGETALL', crawl .. ':refusals')}
end

function question.leave()
    dismiss(worker)
    call('HDEL', crawl .. ':serials', worker)
    return {}
end

-- The step

local version = call('HGET', crawl, 'version')
if version and version ~= VERSION and version ~= '1' then return {'other_version', version} end

if serial == 0 then -- a renewal, from the worker's other thread
    call('ZADD', leases, 'XX', now + lease_time, worker)
    return {'renewed'}
end

local last = tonumber(call('HGET', crawl .. ':serials', worker) or 0)
if last < serial - 1 then return {'forgotten'} end
if version ~= VERSION then call('HSET', crawl, 'version', VERSION) end
call('HSET', crawl .. ':serials', worker, serial)
call('ZADD', leases, now + lease_time, worker)
for _, lapsed in ipairs(call('ZRANGEBYSCORE', leases, 0, now)) do dismiss(lapsed) end

local size = number()
local changes_end = read + size
if last == serial then read = changes_end end
while read < changes_end do change[word()]() end

-- If this step is being repeated, it may have granted a lease that the worker never heard of.
local held = set_of_words()
if last == serial then end_leases(worker, held) end

local answer = question[word()]()
local turn = allowance(1) > 0 and call('ZRANGE', turns, 0, 0, 'WITHSCORES')[2]
local poorest = call('HMGET', hungry, 'worker', 'held')
return {'answer', answer, turn and math.max(0, turn - now) or -1,
        poorest[1] and poorest[1] ~= worker and tonumber(poorest[2]) or -1}
