--- Chooses the device that will finish a task first. Nothing here touches one.

local CostModel = require "luacl.multi.cost_model"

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
  for _, worker in ipairs(workers) do
    if worker.state == "ready" and not (job.refusals and job.refusals[worker.device.handle]) then
      local seconds = worker.model and CostModel.predict(worker.model, job.units)
      if not worker.in_flight[1] and (not seconds or worker.idle_seconds > RETRY * seconds) then
        -- A GPU is the better guess.
        untimed = untimed and (worker.device.on_cpu or not untimed.device.on_cpu) and untimed or worker
      elseif seconds and free[worker] + seconds < soonest then
        best, soonest = worker, free[worker] + seconds
      end
    end
  end
  if untimed then
    return untimed, untimed.model and CostModel.predict(untimed.model, job.units) or 0
  end
  return best, soonest
end
