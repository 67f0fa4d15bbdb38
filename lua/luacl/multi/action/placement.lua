--- Chooses the device that will finish a task first. Nothing here touches one.

local model = require "luacl.multi.cost_model"

--- A device that was passed over is timed again once others have worked this many times as long as it
--- would need. So one bad sample does not shut it out, and a slow one costs little.
local RETRY = 20

--- Gives the worker for `job` and when it would finish, or nil if the job must wait for one.
---@param workers luacl.action.Worker[]
---@param job luacl.action.Job
---@param free table<luacl.action.Worker, number> the seconds until each could begin it
---@return luacl.action.Worker?, number
return function(workers, job, free)
  local best, soonest, untimed = nil, math.huge, nil
  for _, each in ipairs(workers) do
    if each.state == "ready" and not (job.refusals and job.refusals[each.member.device]) then
      local seconds = each.model and model.predict(each.model, job.units)
      if not each.flights[1] and (not seconds or each.passed > RETRY * seconds) then
        -- A GPU is the better guess.
        untimed = untimed and (each.member.on_cpu or not untimed.member.on_cpu) and untimed or each
      elseif seconds and free[each] + seconds < soonest then
        best, soonest = each, free[each] + seconds
      end
    end
  end
  if untimed then
    return untimed, untimed.model and model.predict(untimed.model, job.units) or 0
  end
  return best, soonest
end
